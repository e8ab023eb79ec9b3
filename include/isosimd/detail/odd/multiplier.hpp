/// \file
/// Removes a secret small prime from the order of points.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/odd/degree.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <type_traits>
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
  static constexpr bool pairs_up = PacksTwoPoints<F>;
  using Chained = std::conditional_t<pairs_up, PackedPair<HostField<F>>, Point<F>>;

 public:
  /// Each point becomes a generator of the group of [l]P. That is exact for points of odd order;
  /// any other point still becomes one of its own multiples.
  void multiply(Points points, const Degree<F::lanes>& degree, const Curve<F>& curve) {
    if constexpr (pairs_up) {
      for (; points.size() >= 2; points = points.subspan(2)) {
        by_packed_chain(*points[0], *points[1], degree, curve);
      }
      if (!points.empty()) by_ladder(*points.front(), degree, curve);
    } else {
      for (Point<F>* const point : points) {
        terms_[0] = *point;
        keep_unless_broken(*point, by_chain(degree, curve));
      }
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
    if constexpr (pairs_up) return count == 2 ? chain : ladder_bits(degree);
    return chain * static_cast<int>(count);
  }

 private:
  static int ladder_bits(const Degree<F::lanes>& degree) {
    return bit_length_vartime(degree.candidates.back().value);
  }

  static void keep_unless_broken(Point<F>& point, const Point<F>& multiple) {
    conditional_assign(~is_zero(multiple.x), point, multiple);
  }

  ISOSIMD_NOINLINE void by_packed_chain(Point<F>& p, Point<F>& q, const Degree<F::lanes>& degree,
                                        const Curve<F>& curve) {
    auto& [p_multiple, q_multiple] = ladder_;
    Chained& constants = terms_[3];  // The chain doubles before it needs that term.
    constants.pack(curve.c24, curve.a24, curve.c24, curve.a24);
    terms_[0].pack(p.x, p.z, q.x, q.z);
    by_chain(degree, PackedCurve(constants))
        .unpack(p_multiple.x, p_multiple.z, q_multiple.x, q_multiple.z);
    keep_unless_broken(p, p_multiple);
    keep_unless_broken(q, q_multiple);
  }

  /// The multiple of terms_[0].
  template <class E>
  ISOSIMD_NOINLINE const Chained& by_chain(const Degree<F::lanes>& degree, const E& curve) {
    Chained* older = &terms_[0];
    Chained* old = &terms_[1];
    Chained* sum = &terms_[2];
    Chained* spare = &terms_[3];
    double_into(*old, *older, curve);
    add_into(*sum, *old, *older, *older);
    Chained& result = terms_[4] = *sum;

    const int steps = degree.largest([](const SmallPrime& l) { return l.steps; });
    for (int step = 0; step < steps; ++step) {
      const auto swaps =
          degree.where([&](const SmallPrime& l) { return (l.keeps_older >> step & 1) != 0; });
      if (swaps.always) {
        std::swap(older, old);
      } else if (!swaps.never) {
        conditional_swap(swaps.mask, *older, *old);
      }
      add_into(*spare, *sum, *old, *older);
      spare = std::exchange(older, std::exchange(old, std::exchange(sum, spare)));
      degree.where([&](const SmallPrime& l) { return l.steps == step + 1; }).assign(result, *sum);
    }
    return result;
  }

  /// Montgomery's ladder. Its one difference is the point, so it breaks only on the identity.
  ISOSIMD_NOINLINE void by_ladder(Point<F>& point, const Degree<F::lanes>& degree,
                                  const Curve<F>& curve) {
    auto& [low, high] = ladder_;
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

  std::array<Chained, 5> terms_;
  std::array<Point<F>, pairs_up ? 2 : 0> ladder_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
