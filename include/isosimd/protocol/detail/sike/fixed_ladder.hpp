/// \file
/// The three-point ladder on a public basis that is known in advance.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/invariants.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Precomputes (x + 1) / (x - 1) for each [2^i]Q, so a step costs 3M + 2S instead of 7M + 4S
/// (Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez, 2018). All lanes must have the
/// same basis.
template <Field F, std::size_t Bits>
class FixedLadder {
 public:
  ISOSIMD_NOINLINE FixedLadder(const Basis<F>& basis, const F& a)
      : start_{Pair<F>(basis.p, F::one()), Pair<F>(basis.difference, F::one())} {
    const auto curve = packed(Curve<F>::from_coefficient(a));
    std::vector<F> denominators(Bits);
    Pair<F> q(basis.q, F::one());
    for (std::size_t i = 0; i < Bits; ++i, formula::double_point(q, q, curve)) {
      Pair<F>(formula::butterfly(q)).unpack(ratios_[i], denominators[i]);
      is_one_[i] = is_zero(denominators[i]).words()[0] != 0;
    }
    invert_all(std::span(denominators));
    for (std::size_t i = 0; i < Bits; ++i) ratios_[i] *= denominators[i];
  }

  /// As `three_point_ladder`, for at most `Bits` bits.
  [[nodiscard]] ISOSIMD_NOINLINE Point<F> operator()(const Scalars<F::lanes>& scalars,
                                                     std::size_t bits = Bits) const {
    Workspace<std::array<Pair<F>, 2>> points(start_);
    Pair<F>& sum = (*points)[0];
    Pair<F>& other = (*points)[1];
    run_ladder<F>(
        scalars, bits, [&](const typename F::Mask& mask) { conditional_swap(mask, sum, other); },
        [&](std::size_t bit) { step(bit, sum, other); });
    return unpacked_point(sum);
  }

 private:
  ISOSIMD_NOINLINE void step(std::size_t bit, Pair<F>& sum, const Pair<F>& difference) const {
    if (is_one_[bit]) {  // x(P + T) x(P - T) = 1 if x(T) = 1.
      sum = mix<formula::z, formula::x>(difference);
    } else {
      const Pair<F> q(F::one(), ratios_[bit]);
      formula::add_edwards_point(sum, sum, knowing<1, unknown>(q), difference);
    }
  }

  std::array<Pair<F>, 2> start_;
  std::array<F, Bits> ratios_;
  std::array<bool, Bits> is_one_{};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
