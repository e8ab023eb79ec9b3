/// \file
/// The scalars of ladders, and the loop of the three-point ladder.
#pragma once

#include <isosimd/core/detail/fail.hpp>
#include <isosimd/curve/point.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A little-endian integer for each lane of F.
template <Field F>
using ScalarsOf = std::array<std::span<const std::uint8_t>, F::lanes>;

template <Field F>
void require_bits(const ScalarsOf<F>& scalars, std::size_t bits) {
  for (const auto& scalar : scalars) {
    if (8 * scalar.size() < bits) fail("a ladder's scalar has fewer bytes than its bits need");
  }
}

/// The lanes whose scalar has this bit set.
template <Field F>
typename F::Mask lanes_with_bit(const ScalarsOf<F>& scalars, std::size_t bit) {
  return F::Mask::from_words([&](std::size_t lane) {
    return mask_from_bit(std::uint64_t{scalars[lane][bit / 8]} >> (bit % 8));
  });
}

/// The loop of the three-point ladder, from the lowest bit up. Before step i, the sum is P + [k mod
/// 2^i]Q, and the other point is the sum minus [2^i]Q. If bit i is one, [2^i]Q is added to the sum;
/// if it is zero, [2^i]Q is subtracted from the other point. On x-coordinates both are the same
/// differential addition. So swap(mask) exchanges the two points, and step(i) updates whichever
/// then comes first.
template <Field F, class Swap, class Step>
ISOSIMD_INLINE inline void run_ladder(const ScalarsOf<F>& scalars, std::size_t bits, Swap swap,
                                      Step step) {
  require_bits<F>(scalars, bits);
  auto swapped = F::Mask::all();
  for (std::size_t i = 0; i < bits; ++i) {
    const auto ones = lanes_with_bit<F>(scalars, i);
    swap(ones ^ swapped);
    swapped = ones;
    step(i);
  }
  swap(~swapped);
}

/// The three-point ladder on four ways. If the field runs its ways at once, the curve is given
/// by its coefficient, so that one of the three packed products of a step is a square. Otherwise
/// the curve is normalised to c24 = 1, and a bit costs 7M + 4S.
template <Field F>
class ThreePointLadder {
  using Four = Packed<F, 4>;
  static constexpr bool by_squares = F::ways > 1;
  using Stored = std::conditional_t<by_squares, Sums<Four>, Four>;

 public:
  ISOSIMD_NOINLINE ThreePointLadder(const F& p, const F& q, const F& difference, const F& a)
      : points_(q, F::one(), p, F::one()),
        known_(F::one(), by_squares ? a : unit_curve(a).a24, difference, F::one()) {}

  void run(const ScalarsOf<F>& scalars, std::size_t bits) {
    run_ladder<F>(
        scalars, bits,
        [&](const typename F::Mask& mask) {
          StorageOf<F, 4>::template swap<2>(mask, Access::limbs(points_), Access::limbs(known_));
        },
        [&](std::size_t) {
          if constexpr (by_squares) {
            formula::ladder_step<formula::CurveBy::coefficient>(points_, known_);
          } else {
            formula::ladder_step(points_, knowing<1, unknown, unknown, unknown>(known_));
          }
        });
  }

  [[nodiscard]] ISOSIMD_NOINLINE Point<F> sum() const {
    Point<F> doubled_q(Unset{});
    Point<F> result(Unset{});
    points_.unpack(doubled_q.x, doubled_q.z, result.x, result.z);
    return result;
  }

 private:
  Stored points_;  ///< [2^i]Q and the sum
  Stored known_;   ///< the curve and the other point
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
