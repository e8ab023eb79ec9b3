/// \file
/// The Hadamard transform of four ways, with unreduced sums.
#pragma once

#include <isosimd/field/detail/expression/unreduced.hpp>
#include <isosimd/field/packed.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The transform for separate ways: all eight sums in one pass over the limbs. As a mix, each
/// way's sums would take passes of their own, a tenth of the time of a theta chain on AVX2.
template <Field F>
class SeparateHadamard {
  using Layout = WayLayout<BackendOf<F>>;
  using K = typename Layout::Part;
  static constexpr Bound two = K::limits.sum(K::limits.reduced, K::limits.reduced);

 public:
  /// The first way adds four terms, and each other way adds two and subtracts two.
  static constexpr Bound bound =
      covering(K::limits.sum(two, two), K::limits.sum(two, K::negated(two)));
  static constexpr bool applies = MixesLimbs<K> && K::limits.holds(bound);

  template <bool Carries>
  ISOSIMD_NOINLINE static auto of(const Packed<F, 4>& x) {
    using V = typename K::Element::Vector;
    Unreduced<Packed<F, 4>, Bound{Carries ? 1 : bound.weight, bound.magnitude}> result(Unset{});
    for (std::size_t part = 0; part < Layout::parts; ++part) {
      const auto limbs = [part](auto& value, int way) ISOSIMD_INLINE -> auto& {
        return Layout::part(Access::limbs(value).part[way], part);
      };
      [[maybe_unused]] V carries[]{V::splat(0), V::splat(0), V::splat(0), V::splat(0)};
      for_each_limb<K::Element::size>([&](int i) ISOSIMD_INLINE {
        const auto way = [&](int w) ISOSIMD_INLINE { return V(limbs(x, w)[i]); };
        const V low_sum = way(0) + way(1);
        const V high_sum = way(2) + way(3);
        const V low_difference = plus_offset(way(0) - way(1), i);
        const V high_difference = way(2) - way(3);
        const V sums[]{low_sum + high_sum, low_difference + high_difference,
                       plus_offset(low_sum - high_sum, i), low_difference - high_difference};
        unrolled<0, 4>([&]<int Way>() ISOSIMD_INLINE {
          if constexpr (Carries) {
            limbs(result, Way)[i] = K::extract_limb(sums[Way], carries[Way]);
          } else {
            limbs(result, Way)[i] = sums[Way];
          }
        });
      });
    }
    return result;
  }

 private:
  /// Unsigned limbs may wrap below zero. A multiple of p that covers two terms brings them back.
  template <class V>
  ISOSIMD_INLINE static V plus_offset(V limb, [[maybe_unused]] int i) {
    if constexpr (HasSignedLimbs<K>) {
      return limb;
    } else {
      return limb + K::template offset<two>[i];
    }
  }
};

/// H(x) = (a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d) for the ways a, b, c and d,
/// as an unreduced value. If it is `ForProduct`, it is carried where a product's factors must be. A
/// square in Fp2 needs no such care, since it carries the sums of its parts anyway.
template <bool ForProduct = true, Field F>
ISOSIMD_INLINE inline auto lazy_hadamard(const Packed<F, 4>& x) {
  constexpr Form a = Form::way(0), b = Form::way(1), c = Form::way(2), d = Form::way(3);
  constexpr bool carries = ForProduct && CarriesFactors<BackendOf<Packed<F, 4>>>;
  if constexpr (!OfSeparateWays<Packed<F, 4>>) {
    return unreduced<carries>(mix<a + c, b + d, a - c, b - d>(mix<a + b, a - b>(x)));
  } else if constexpr (SeparateHadamard<F>::applies) {
    return SeparateHadamard<F>::template of<carries>(x);
  } else {
    const auto layer = unreduced(mix<a + b, a - b>(x));  // Otherwise it would be computed twice.
    return unreduced<carries>(mix<a + c, b + d, a - c, b - d>(layer));
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
