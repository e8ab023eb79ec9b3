/// \file
/// Validates encoded public keys, one per lane, and the parameter sets that they belong to.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/curve/detail/odd/supersingular.hpp>
#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/field/fp.hpp>
#include <isosimd/protocol/detail/nike/base_curve.hpp>
#include <isosimd/protocol/detail/nike/coefficient.hpp>
#include <isosimd/protocol/nike/format.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether the modulus of F is prime. A user's own modulus is tested once, on the first call.
template <Field F>
bool passes_primality_test() {
  if constexpr (is_proven_prime<typename F::Prime>) {
    return true;
  } else {
    static const bool verdict = [] {
      bool prime = false;
      run_and_wipe<F>([&] { prime = has_prime_modulus<F>(); });
      return prime;
    }();
    return verdict;
  }
}

/// The lanes whose curve lies in `family`, if it is supersingular and 8 divides p + 1. One Legendre
/// symbol decides that, since no such curve has a square A - 2 and a non-square A + 2. Its group
/// would be cyclic, so its point of order 4 at x = -1 would be a double, but the x of a double is a
/// square.
template <Field F>
typename F::Mask lies_in(CurveFamily family, const F& a) {
  const F two = F::template power_of_two<1>();
  if (family == CurveFamily::surface) return is_square(F(a - two));
  if (family == CurveFamily::surface_twists) return ~is_square(F(a + two));
  return ~is_square(F((a + two) * (a - two)));
}

/// Returns the error of each lane's key, if it has one. Valid keys are rewritten in
/// `Format::montgomery`.
template <Field F>
ISOSIMD_NOINLINE std::array<std::optional<Error>, F::lanes> validate_lanes(
    std::array<typename F::Bytes, F::lanes>& bytes, Format format, CurveFamily family) {
  using P = typename F::Prime;
  std::array<std::optional<Error>, F::lanes> faults;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    if (words_less_mask(words_from_bytes<P::value.size()>(bytes[lane]), P::value) == 0) {
      faults[lane] = Error::not_canonical;
      bytes[lane] = {};
    }
    if (format == Format::plain) make_montgomery<P>(bytes[lane]);
  }

  // A lane that has already failed goes through the remaining tests as A = 0, and keeps its error.
  F a = import_coefficients<F>(bytes);
  const auto singular = equal(square(a), F::template power_of_two<2>());
  conditional_assign(singular, a, F::zero());
  const auto supersingular = Workspace<SupersingularityTest<F>>()->run(a);
  auto in_family = supersingular;
  if constexpr (SmallPrimes<P>::twos > 2) in_family = declassify(lies_in(family, a));

  const auto singular_lanes = declassify(singular);
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    if (faults[lane]) continue;
    if (has_lane(singular_lanes, lane)) {
      faults[lane] = Error::singular_curve;
    } else if (!has_lane(supersingular, lane)) {
      faults[lane] = Error::not_supersingular;
    } else if (!has_lane(in_family, lane)) {
      faults[lane] = Error::wrong_family;
    }
  }
  return faults;
}

/// The same for one key, on a field of one lane.
template <Field F>
std::optional<Error> validate_one(typename F::Bytes& bytes, Format format, CurveFamily family) {
  std::optional<Error> fault;
  run_and_wipe<F>([&] {
    std::array<typename F::Bytes, 1> lanes{bytes};
    fault = validate_lanes<F>(lanes, format, family)[0];
    bytes = lanes[0];
  });
  return fault;
}

/// The error that every call of a parameter set gives, if the set is unsound. F has one lane. Each
/// test runs once, on the first call. An action on an ordinary curve might never end.
template <Field F, int BaseCoefficient>
std::optional<Error> fault_of_parameters() {
  using Base = BaseCurve<typename F::Prime, BaseCoefficient>;
  if (!passes_primality_test<F>()) return Error::composite_modulus;
  if constexpr (!Base::is_always_supersingular) {
    static const bool is_ordinary = [] {
      auto bytes = Base::bytes;
      return validate_one<F>(bytes, Format::montgomery, Base::family).has_value();
    }();
    if (is_ordinary) return Error::ordinary_base;
  }
  return std::nullopt;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
