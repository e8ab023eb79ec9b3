/// \file
/// The basis of a curve's 2^e-torsion that a hint stands for.
#pragma once

#include <isosimd/curve/invariants.hpp>
#include <isosimd/curve/point.hpp>
#include <isosimd/protocol/detail/sqisign/basis_at_zero.hpp>
#include <isosimd/protocol/detail/sqisign/difference.hpp>
#include <isosimd/protocol/detail/sqisign/hint.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// Verification works on two points at a time. This many of them share a packed value.
template <Field F>
inline constexpr std::size_t points_at_once = std::min<std::size_t>(pairs_at_once<F>, 2);

template <Field F>
using PackedPoints = Packed<F, 2 * points_at_once<F>>;

/// P becomes [k]P by Montgomery's ladder, for a public k of at least 1.
template <class G>
ISOSIMD_NOINLINE void multiply_vartime(G& p, const PackedCurve<G>& curve, std::uint64_t k) {
  std::array<G, 2> neighbours{p, p};
  formula::double_point(neighbours[1], p, curve);
  for (int bit = bit_length_vartime(k) - 2; bit >= 0; --bit) {
    const std::size_t doubles = k >> bit & 1;
    formula::add_points(neighbours[1 - doubles], neighbours[0], neighbours[1], p);
    formula::double_point(neighbours[doubles], neighbours[doubles], curve);
  }
  p = neighbours[0];
}

/// Finds P, Q and P - Q from a curve and a hint, in each lane. They are meant to generate the
/// 2^e-torsion, with Q above (0, 0). Nothing here checks that: the points of a wrong hint fail a
/// later condition.
template <class Params, Field F>
class HintedBasis {
  using P = typename F::Prime;
  using Base = typename F::Base;
  using Mask = typename F::Mask;
  static constexpr int two_power = low_ones<P>;
  static constexpr std::uint64_t odd_part = shifted_right(prime_successor<P>, two_power)[0];

 public:
  using Hints = std::array<Hint, F::lanes>;

  /// P, Q, P - Q, and P + Q after `add_sum`.
  std::array<Point<F>, 4> points;

  /// Returns the lanes that have a basis. Only the lanes of `wanted` take the time for a search.
  ISOSIMD_NOINLINE Mask find(const F& a, Hints hints, std::size_t e, const Mask& wanted) {
    const Mask at_zero = is_zero(a);  // That curve has a fixed basis, and ignores its hint.
    search_missing(hints, a, wanted & ~at_zero);
    pack_unit_curve(curve_, a);
    place_points(a, hints, at_zero);
    for_both_points([&] { multiply_vartime(packed_, curve_, odd_part); });
    if (lanes_of(at_zero).any()) choose_second_point(a, at_zero);
    for_both_points([&] { formula::multiply_by_power<2>(packed_, curve_, two_power - e); });
    chosen_difference(points[2], points[0], points[1], a);
    // Unless A = 0, the chosen difference becomes Q, and the second point becomes P - Q.
    conditional_swap(~at_zero, points[1], points[2]);
    return at_zero | mask_where<F::lanes>([&](std::size_t i) { return hints[i].index != 0; });
  }

  void add_sum() { points[3] = differential_sum(points[0], points[1], points[2]); }

  /// Writes the x-coordinates of the first points.
  ISOSIMD_NOINLINE void make_affine(std::span<F> x) const {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = points[i].z;
    invert_all(x);
    for (std::size_t i = 0; i < x.size(); ++i) x[i] *= points[i].x;
  }

 private:
  ISOSIMD_NOINLINE static void search_missing(Hints& hints, const F& a, const Mask& wanted) {
    const auto lanes = lanes_of(wanted);
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      if (hints[lane].index != 0 || !has_lane(lanes, lane)) continue;
      hints[lane].index =
          searched_index<P>(ScalarField<P>::broadcast(a.real(), lane),
                            ScalarField<P>::broadcast(a.imaginary(), lane), hints[lane].divides);
    }
  }

  /// The first point gets the x of the hint, and the second gets -a - x.
  ISOSIMD_NOINLINE void place_points(const F& a, const Hints& hints, const Mask& at_zero) {
    std::array<typename Base::Bytes, F::lanes> bytes;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      words_to_bytes(bytes[lane], Residue<P>{hints[lane].index});
    }
    const Base h = Base::from_bytes_masked(bytes).value;
    const Mask divides =
        mask_where<F::lanes>([&](std::size_t i) { return hints[i].divides; }) & ~at_zero;

    Point<F>& first = points[0];
    Point<F>& second = points[1];
    first.z = second.z = F(Base::one(), select(divides, h, Base::zero()));
    first.x = F(select(divides, -Base::one(), h));
    second.x = F::zero() - (first.x + first.z);
    first.x *= a;
    second.x *= a;
    conditional_assign(at_zero, first.x, F::from_integer(1, Params::basis_at_zero.first));
    conditional_assign(at_zero, second.x, F::from_integer(1, Params::basis_at_zero.second));
  }

  ISOSIMD_NOINLINE void choose_second_point(const F& a, const Mask& at_zero) {
    constexpr SecondPoint choice = Params::basis_at_zero.second_point;
    if (choice == SecondPoint::as_is) return;
    chosen_difference(points[2], points[0], points[1], a);
    add_sum();
    conditional_assign(at_zero, points[1],
                       points[choice == SecondPoint::chosen_difference ? 2 : 3]);
  }

  /// Calls change() with the first two points in `packed_`, at once or in turn.
  template <class Change>
  void for_both_points(Change change) {
    for (std::size_t first = 0; first < 2; first += points_at_once<F>) {
      const auto point = [&](std::size_t i) -> Point<F>& { return points[first + i]; };
      pack_points(packed_, points_at_once<F>, point);
      change();
      unpack_points(packed_, points_at_once<F>, point);
    }
  }

  PackedCurve<PackedPoints<F>> curve_;
  PackedPoints<F> packed_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
