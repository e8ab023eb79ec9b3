/// \file
/// Removes a secret small prime from the order of points.
#pragma once

#include <isosimd/curve/detail/odd/degree.hpp>
#include <isosimd/curve/point.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Multiplies points by small primes, with differential addition chains or a ladder. The object is
/// scratch, and belongs on the heap.
///
/// An addition chain fails, and gives (0 : 0), if one of its differences is the identity. That
/// happens only if the point's order divides a number below the prime l, and so is coprime to l.
/// Such a point generates the same group as its multiple, so it is kept unchanged, by mask. The
/// order of the result is thus always right, whichever prime was picked.
template <Field F>
class PrimeMultiplier {
  using Points = std::span<Point<F>* const>;
  using Primes = Degree<F::lanes>;
  /// An addition chain runs on `width` points at once. A ladder takes fewer steps, but needs two
  /// pairs for each point, so it is used for up to `width / 2` points.
  static constexpr std::size_t width = pairs_at_once<F>;
  using G = Pairs<F>;

 public:
  /// Each point P of odd order becomes a generator of the group that [l]P generates. A point of
  /// even order becomes some multiple of itself.
  void multiply(Points points, const Primes& degree, const Curve<F>& curve) {
    multiply_by_all(points, curve, [&](auto times) { times(degree); });
  }

  /// The same for each of the public `primes`.
  void multiply(Points points, std::span<const SmallPrime> primes, const Curve<F>& curve) {
    multiply_by_all(points, curve, [&](auto times) {
      for (const SmallPrime& prime : primes) times(Primes::first_of({&prime, 1}));
    });
  }

  /// The same for each degree that list(times) passes to `times`.
  template <class List>
  void multiply_by_all(Points points, const Curve<F>& curve, List list) {
    if (points.size() > width / 2) pack_curve(curves_, curve);
    while (points.size() > width / 2) {
      const Points some = points.first(std::min(width, points.size()));
      list([&](const Primes& degree) { by_addition_chain(some, degree); });
      points = points.subspan(some.size());
    }
    if constexpr (width > 1) {
      if (points.empty()) return;
      Scalar scalar;
      list([&](const Primes& degree) {
        if (!scalar.has_room_for(degree)) by_ladder(points, std::exchange(scalar, {}), curve);
        scalar.multiply(degree);
      });
      by_ladder(points, scalar, curve);
    }
  }

  /// The time to multiply `count` points, in differential additions or doublings of one packed
  /// value.
  static int steps(const Primes& degree, std::size_t count) {
    if (count <= width / 2) return bit_length_vartime(degree.candidates.back().value);
    const int chain = 2 + degree.largest([](const SmallPrime& l) { return l.steps; });
    return chain * static_cast<int>((count + width - 1) / width);
  }

 private:
  /// A product of picked primes that fits in a word. One ladder for the product has fewer steps
  /// than a ladder for each prime, and packs the points only once.
  struct Scalar {
    std::uint64_t value = 1;  ///< secret
    std::uint64_t bound = 1;  ///< public

    [[nodiscard]] bool has_room_for(const Primes& degree) const {
      return (DoubleWord{bound} * degree.candidates.back().value) >> 64 == 0;
    }

    void multiply(const Primes& degree) {
      std::uint64_t picked = 0;
      for (std::size_t i = 0; i < degree.candidates.size(); ++i)
        picked |= degree.picked(0, i) & degree.candidates[i].value;
      value *= picked;
      bound *= degree.candidates.back().value;
    }
  };

  /// Replaces the points with pairs first, first + stride, and so on of `multiples`, except where
  /// the multiplication failed and left x = 0.
  template <class Multiples>
  void keep_unless_failed(Points points, const Multiples& multiples, std::size_t first,
                          std::size_t stride) {
    unpack_points(multiples, first + (points.size() - 1) * stride + 1,
                  [&](std::size_t i) -> Point<F>& { return results_[i]; });
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point<F>& multiple = results_[first + i * stride];
      conditional_assign(~is_zero(multiple.x), *points[i], multiple);
    }
  }

  /// Works on the curve in `curves_`. A lane whose chain is shorter than the longest sets its
  /// result aside.
  ISOSIMD_NOINLINE void by_addition_chain(Points points, const Primes& degree) {
    G* older = &terms_[0];
    G* old = &terms_[1];
    G* sum = &terms_[2];
    G* spare = &terms_[3];
    G& finished = terms_[4];
    pack_points(*older, points.size(), [&](std::size_t i) -> auto& { return *points[i]; });
    formula::double_point(*old, *older, curves_);
    formula::add_points(*sum, *old, *older, *older);

    const int steps = degree.largest([](const SmallPrime& l) { return l.steps; });
    for (int step = 0; step < steps; ++step) {
      degree.where([&](const SmallPrime& l) { return l.steps == step; }).assign(finished, *sum);
      const auto swaps =
          degree.where([&](const SmallPrime& l) { return (l.keeps_older >> step & 1) != 0; });
      if (swaps.always) {
        std::swap(older, old);
      } else if (!swaps.never) {
        conditional_swap(swaps.mask, *older, *old);
      }
      formula::add_points(*spare, *sum, *old, *older);
      spare = std::exchange(older, std::exchange(old, std::exchange(sum, spare)));
    }
    degree.where([&](const SmallPrime& l) { return l.steps < steps; }).assign(*sum, finished);
    keep_unless_failed(points, *sum, 0, 1);
  }

  /// The Montgomery ladder. Its only difference is the point itself, so it fails only on the
  /// identity and on (0, 0).
  void by_ladder(Points points, const Scalar& scalar, const Curve<F>& curve) {
    if (scalar.bound == 1) return;
    if (points.size() == 1) return by_ladder<Packed<F, 4>>(points, scalar, curve);
    by_ladder<G>(points, scalar, curve);
  }

  template <class Ladders>
  ISOSIMD_NOINLINE void by_ladder(Points points, const Scalar& scalar, const Curve<F>& curve) {
    const auto pack_before_points = [&](Ladders& value, const F& first, const F& second) {
      pack_ways(value, [&](std::size_t way) -> const F& {
        const Point<F>& point = *points[std::min(way / 4, points.size() - 1)];
        return *std::array{&first, &second, &point.x, &point.z}[way % 4];
      });
    };
    Ladders multiples(Unset{});
    Ladders known(Unset{});
    pack_before_points(multiples, F::one(), F::zero());
    pack_before_points(known, curve.c24, curve.a24);
    formula::montgomery_ladder(
        multiples, known, static_cast<std::size_t>(bit_length_vartime(scalar.bound)),
        [&](std::size_t bit) { return F::Mask::from_bits(scalar.value >> bit); });
    keep_unless_failed(points, multiples, 1, 2);  // An odd scalar leaves [k]P in the second pair.
  }

  std::array<G, 5> terms_;
  PackedCurve<G> curves_;
  std::array<Point<F>, width> results_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
