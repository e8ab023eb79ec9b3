/// \file
/// Removes a secret small prime from the order of points.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/odd/degree.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Scratch for the multiplications; it belongs on the heap.
///
/// A chain breaks down, to (0 : 0), once one of its differences is the identity. That takes a point
/// whose order divides a number below the prime l, and is therefore coprime to l. Such a point
/// generates the same group as its multiple, so it is kept as it is, by mask. The order of the
/// result is thus always right, whichever prime was picked.
template <Field F>
class Multiplier {
  using Points = std::span<Point<F>* const>;
  /// With four ways, a chain runs on two points at once, and a lone point is faster on a ladder.
  static constexpr bool pairs_up = F::ways >= 4;

 public:
  /// Each point becomes a generator of the group of [l]P. That is exact for points of odd order;
  /// any other point still becomes one of its own multiples.
  void multiply(Points points, const Degree<F::lanes>& degree, const Curve<F>& curve) {
    if constexpr (pairs_up) {
      for (; points.size() >= 2; points = points.subspan(2))
        by_chain<2>(points.data(), degree, curve);
      if (!points.empty()) by_ladder(*points.front(), degree, curve);
    } else {
      for (Point<F>* const& point : points) by_chain<1>(&point, degree, curve);
    }
  }

  /// The same for each of the public `primes`.
  void multiply(Points points, std::span<const SmallPrime> primes, const Curve<F>& curve) {
    for (const SmallPrime& prime : primes)
      multiply(points, Degree<F::lanes>::first_of({&prime, 1}), curve);
  }

  /// The differential additions and doublings that `count` points take, each as long as a lone one.
  static int steps(const Degree<F::lanes>& degree, std::size_t count) {
    const int chain = 2 + degree.largest([](const SmallPrime& l) { return l.steps; });
    if constexpr (pairs_up) return count == 2 ? chain + 1 : ladder_bits(degree);
    return chain * static_cast<int>(count);
  }

 private:
  static int ladder_bits(const Degree<F::lanes>& degree) {
    return bit_length_vartime(degree.candidates.back().value);
  }

  static void keep_unless_broken(Point<F>& point, const Point<F>& multiple) {
    conditional_assign(~is_zero(multiple.x), point, multiple);
  }

  template <std::size_t Count>
  ISOSIMD_NOINLINE void by_chain(Point<F>* const* points, const Degree<F::lanes>& degree,
                                 const Curve<F>& curve) {
    constexpr auto each = std::make_index_sequence<Count>{};
    Point<F>* older = scratch_[0].data();
    Point<F>* old = scratch_[1].data();
    Point<F>* sum = scratch_[2].data();
    Point<F>* spare = scratch_[3].data();
    Point<F>* const result = scratch_[4].data();
    for (std::size_t i = 0; i < Count; ++i) {
      older[i] = *points[i];
      old[i] = doubled(*points[i], curve);
    }
    differential_sums(sum, old, older, older, each);

    const int steps = degree.largest([](const SmallPrime& l) { return l.steps; });
    for (int step = 0;; ++step) {
      const auto ends = degree.where([&](const SmallPrime& l) { return l.steps == step; });
      for (std::size_t i = 0; i < Count; ++i) ends.assign(result[i], sum[i]);
      if (step == steps) break;

      const auto swaps =
          degree.where([&](const SmallPrime& l) { return (l.keeps_older >> step & 1) != 0; });
      if (swaps.always) {
        std::swap(older, old);
      } else if (!swaps.never) {
        for (std::size_t i = 0; i < Count; ++i) conditional_swap(swaps.mask, older[i], old[i]);
      }
      differential_sums(spare, sum, old, older, each);
      spare = std::exchange(older, std::exchange(old, std::exchange(sum, spare)));
    }
    for (std::size_t i = 0; i < Count; ++i) keep_unless_broken(*points[i], result[i]);
  }

  /// Montgomery's ladder. Its one difference is the point, so it breaks only on the identity.
  ISOSIMD_NOINLINE void by_ladder(Point<F>& point, const Degree<F::lanes>& degree,
                                  const Curve<F>& curve) {
    Point<F>& low = scratch_[0][0];
    Point<F>& high = scratch_[1][0];
    low = {F::one(), F::zero()};
    high = point;
    typename F::Mask swapped;
    for (int bit = ladder_bits(degree); bit-- > 0;) {
      const auto set = degree.has_bit(bit).mask;
      conditional_swap(set ^ swapped, low, high);
      swapped = set;
      ladder_step(low, high, point, curve);
    }
    keep_unless_broken(point, high);  // The last bit is set, so the two are still swapped.
  }

  std::array<std::array<Point<F>, pairs_up ? 2 : 1>, 5> scratch_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
