/// \file
/// The steps of the three-point ladder, for one way and for four.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/core/fail.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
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

/// The point of a ladder that is doubled at each step, with products in turn. Cost: 7M + 4S.
template <Field F>
class SerialLadder {
 public:
  ISOSIMD_NOINLINE SerialLadder(const F& x, const F& a)
      : point_{x, F::one()}, curve_(UnitCurve<F>::from_coefficient(a)) {}

  /// Adds this point to `other`, given their difference, and doubles it.
  ISOSIMD_NOINLINE void step(Point<F>& other, const Point<F>& difference) {
    const auto [sum, distance] = add_sub(point_.x, point_.z);
    {
      const auto [u, v] = values_of(addition::crossed(sum, distance, other));
      assign_values(std::tie(other.x, other.z), addition::squared(u, v));
    }
    assign_values(std::tie(other.x, other.z),
                  addition::scaled(difference.x, difference.z, other.x, other.z));
    const auto [plus, minus] = values_of(doubling::squared(sum, distance));
    finish_doubling(point_, plus, minus, curve_);
  }

 private:
  Point<F> point_;
  UnitCurve<F> curve_;
};

/// The same in three waves of four, one of them all squares. The four terms of the double are kept
/// apart, as their sums would need reducing.
template <Field F>
class FourWayLadder {
 public:
  FourWayLadder(const F& x, const F& a) : a_(a), x_first_(x), z_first_(F::one()) {}

  ISOSIMD_NOINLINE void step(Point<F>& other, const Point<F>& difference) {
    const auto [sum, distance] = add_sub(x_first_ - x_second_, z_first_ + z_second_);
    const auto [plus, minus, u, v] =
        values_of(doubling::squared(sum, distance), addition::crossed(sum, distance, other));
    const auto [s, d] = add_sub(plus, minus);
    const auto [ss, dd, other_plus, other_minus] =
        values_of(doubling::squared(s, d), addition::squared(u, v));
    x_first_ = ss;
    x_second_ = dd;
    assign_values(std::tie(z_first_, z_second_, other.x, other.z), doubling::z_terms(s, d, a_, dd),
                  addition::scaled(difference.x, difference.z, other_plus, other_minus));
  }

 private:
  F a_;
  F x_first_;
  F x_second_;
  F z_first_;
  F z_second_;
};

template <Field F>
using Ladder = std::conditional_t<F::ways == 1, SerialLadder<F>, FourWayLadder<F>>;

/// Runs from the lowest bit up. `ladder` holds [2^i]Q, `sum` is P + [k mod 2^i]Q and `other` is
/// their difference. A one adds [2^i]Q to the sum, and a zero takes it from the difference.
template <Field F, class Doubling>
void run_ladder(Doubling& ladder, Point<F>& sum, Point<F>& other, const ScalarsOf<F>& scalars,
                std::size_t bits) {
  require_bits<F>(scalars, bits);
  auto swapped = F::Mask::all();
  for (std::size_t i = 0; i < bits; ++i) {
    const auto ones = lanes_with_bit<F>(scalars, i);
    conditional_swap(ones ^ swapped, sum, other);
    swapped = ones;
    ladder.step(sum, other);
  }
  conditional_swap(~swapped, sum, other);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
