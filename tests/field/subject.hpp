/// \file
/// A field behind plain data, so that one compiled oracle checks every instantiation.
#pragma once

#include <isosimd/curve/detail/odd/forms.hpp>
#include <isosimd/field/field.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "as_constant.hpp"
#include "formulas.hpp"
#include "oracle_checks.hpp"

namespace test {

namespace subject_detail {

using isosimd::detail::Access;

template <class F>
F imported(const Operand& operand) {
  std::array<typename F::Bytes, F::lanes> bytes{};
  for (std::size_t i = 0; i < F::lanes; ++i) std::ranges::copy(operand.lanes[i], bytes[i].begin());
  return F::from_bytes(bytes).value();
}

/// The operand's limbs as given, past the conversion that would scramble a worst case.
template <class F>
F assembled(const Operand& operand) {
  using K = isosimd::detail::BackendOf<F>;
  [[maybe_unused]] const typename K::Environment environment;
  F total;
  for (const Bytes& piece : operand.pieces) {
    typename K::Element part{};
    for (std::size_t i = 0; i < F::lanes; ++i) {
      K::write(part, i, isosimd::detail::words_from_bytes<F::Prime::value.size()>(piece));
    }
    if (operand.negative) {
      K::template subtract<K::limits.reduced>(Access::limbs(total), Access::limbs(total), part);
    } else {
      K::add(Access::limbs(total), Access::limbs(total), part);
    }
  }
  K::carry(Access::limbs(total), Access::limbs(total));
  return total;
}

template <class F>
ISOSIMD_NOINLINE void record(std::vector<LaneBytes>& results, const F& value) {
  results.emplace_back();
  for (const auto& lane : value.to_bytes()) results.back().emplace_back(lane.begin(), lane.end());
}

template <class F, bool WithNotation>
std::vector<LaneBytes> run(const std::array<Operand, 4>& operands, bool with_functions) {
  std::vector<F> x;
  x.reserve(operands.size());
  for (const Operand& o : operands)
    x.push_back(o.pieces.empty() ? imported<F>(o) : assembled<F>(o));

  std::vector<LaneBytes> results;
  const auto emit = [&](const char* /*name*/, const F& value) { record(results, value); };
  arithmetic_formulas(x[0], x[1], x[2], x[3], emit);
  if constexpr (WithNotation) {
    integer_formulas(x[0], x[2], as_constant, emit);
    if (with_functions) quotient_formulas(x[0], x[1], as_constant, emit);
  }
  if (with_functions) function_formulas(x[0], x[1], emit);

  F dot;
  std::array<std::vector<F>, 2> factors;
  for (std::size_t k = 0; k < 2 * dot_length; ++k)
    factors[k % 2].push_back(x[k % 2 * 2 + k / 2 % 2]);
  isosimd::detail::DotProducts<F> sums;
  sums.add({&dot, dot_length, factors[0].data(), factors[1].data()});
  sums.finish();
  record(results, dot);
  return results;
}

}  // namespace subject_detail

template <class F, bool WithNotation = false>
Subject subject() {
  using K = isosimd::detail::BackendOf<F>;
  constexpr auto reduced = K::limits.reduced;
  Bytes prime(sizeof(typename F::Bytes));
  isosimd::detail::words_to_bytes(prime, F::Prime::value);
  return {.prime = prime,
          .lanes = F::lanes,
          .limb_width = K::width,
          .montgomery_bits = K::montgomery_bits,
          .sixteenths_of_prime = reduced.magnitude,
          .signed_limbs = !K::limits.reduces_sums && K::negated(reduced) == reduced,
          .with_notation = WithNotation,
          .run = &subject_detail::run<F, WithNotation>};
}

}  // namespace test
