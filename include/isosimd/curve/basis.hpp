/// \file
/// A pair of points on a Montgomery curve: their curve, and the three-point ladder.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/curve/point.hpp>
#include <span>
#include <tuple>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// The x-coordinates of P, Q and P - Q.
template <Field F>
struct Basis {
  F p;
  F q;
  F difference;

  /// The a of the one curve y^2 = x^3 + a x^2 + x that has such points, if no coordinate is zero.
  /// Costs an inversion.
  [[nodiscard]] ISOSIMD_NOINLINE F coefficient() const {
    const auto [pq, others] = together(p * q, (p + q) * difference);
    const auto [numerator, denominator] =
        together(square(F::one() - pq - others), (pq + pq) * (difference + difference));
    return numerator * inverse(denominator) - (p + q + difference);
  }
};

/// A little-endian integer for each of N lanes.
template <std::size_t N>
using Scalars = std::array<std::span<const std::uint8_t>, N>;

namespace detail {

/// The point of a ladder that is doubled at each step, with products in turn. Cost: 7M + 4S.
template <Field F>
class SerialLadder {
 public:
  ISOSIMD_NOINLINE SerialLadder(const F& x, const F& a)
      : point_{x, F::one()}, a24_(quarter_of_two_more(a)) {}

  /// Adds this point to `other`, given their difference, and doubles it.
  ISOSIMD_NOINLINE void step(Point<F>& other, const Point<F>& difference) {
    const auto [sum, distance] = add_sub(point_.x, point_.z);
    {
      const auto [u, v] = together(distance * (other.x + other.z), sum * (other.x - other.z));
      other.x = difference.z * square(u + v);
      other.z = difference.x * square(u - v);
    }
    const auto [plus, minus] = together(square(sum), square(distance));
    const auto gap = lazy(plus - minus);
    point_.x = plus * minus;
    point_.z = (minus + a24_ * gap) * gap;
  }

 private:
  static F quarter_of_two_more(const F& a) {
    if constexpr (requires { typename F::Base; }) {
      return (a + F::one() + F::one()) * F(F::Base::template power_of_two<-2>());
    } else {
      return (a + F::one() + F::one()) * F::template power_of_two<-2>();
    }
  }

  Point<F> point_;
  F a24_;
};

/// The same in three rounds of four, one of them all squares (Hisil, Egrice and Yassi, 2020).
/// With s = 2(X^2 + Z^2) and d = 4XZ, the double is (s^2 - d^2 : 2sd + ad^2). The four terms are
/// kept apart, as their sums would need reducing.
template <Field F>
class FourWayLadder {
 public:
  FourWayLadder(const F& x, const F& a) : a_(a), x_first_(x), z_first_(F::one()) {}

  ISOSIMD_NOINLINE void step(Point<F>& other, const Point<F>& difference) {
    const auto [sum, distance] = add_sub(x_first_ - x_second_, z_first_ + z_second_);
    const auto [plus, minus, u, v] = together(
        square(sum), square(distance), (other.x + other.z) * distance, (other.x - other.z) * sum);
    const auto [s, d] = add_sub(plus, minus);
    const auto [ss, dd, other_plus, other_minus] =
        together(square(s), square(d), square(u + v), square(u - v));
    x_first_ = ss;
    x_second_ = dd;
    assign_together(std::tie(z_first_, z_second_, other.x, other.z), (s + s) * d, a_ * dd,
                    difference.z * other_plus, difference.x * other_minus);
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
void run_ladder(Doubling& ladder, Point<F>& sum, Point<F>& other, const Scalars<F::lanes>& scalars,
                std::size_t bits) {
  for (const auto& scalar : scalars) {
    if (8 * scalar.size() < bits) fail("a ladder's scalar has fewer bytes than its bits need");
  }
  auto swapped = F::Mask::all();
  for (std::size_t i = 0; i < bits; ++i) {
    const auto ones = F::Mask::from_words([&](std::size_t lane) {
      return mask_from_bit(std::uint64_t{scalars[lane][i / 8]} >> (i % 8));
    });
    conditional_swap(ones ^ swapped, sum, other);
    swapped = ones;
    ladder.step(sum, other);
  }
  conditional_swap(~swapped, sum, other);
}

}  // namespace detail

/// P + [k]Q on y^2 = x^3 + a x^2 + x, for the lowest `bits` bits of each lane's secret k
/// (Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez, 2018). No P + [n]Q may be the
/// identity or (0, 0), which holds for a basis of the 3^e-torsion, and for one of the 2^e-torsion
/// with Q above (0, 0).
template <Field F>
ISOSIMD_NOINLINE Point<F> three_point_ladder(const Basis<F>& basis, const F& a,
                                             const Scalars<F::lanes>& scalars, std::size_t bits) {
  struct State {
    detail::Ladder<F> ladder;
    Point<F> sum;
    Point<F> other;

    State(const Basis<F>& start, const F& coefficient)
        : ladder(start.q, coefficient), sum{start.p, F::one()}, other{start.difference, F::one()} {}
  };
  detail::Workspace<State> state(basis, a);
  detail::run_ladder(state->ladder, state->sum, state->other, scalars, bits);
  return state->sum;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
