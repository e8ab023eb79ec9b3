/// \file
/// Moves of a kernel's elements between neighbouring lanes.
#pragma once

#include <isosimd/detail/kernel/limbs/storage.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Rearranges one limb of the kernel K within each group of sizeof...(From) elements. Place i of a
/// group takes place From[i] of that group in x, where the numbering runs on into y.
template <class K, int... From, class V = typename K::Element::Vector>
ISOSIMD_INLINE inline V shuffled(V x, V y) {
  static constexpr auto source = [] {
    constexpr int from[] = {From...};
    constexpr int group = sizeof...(From);
    constexpr int stride = K::lane_of(1, 0);
    std::array<int, std::size_t{V::lanes}> lanes{};
    for (int lane = 0; int& index : lanes) {
      const int place = lane / stride % group;
      index = lane++ + (from[place] % group - place) * stride + from[place] / group * V::lanes;
    }
    return lanes;
  }();
  return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) ISOSIMD_INLINE -> V {
    if constexpr (V::parts == 1) {
      // As doubles: for integers, GCC crosses 128-bit lanes even where the pattern does not.
      return lanes_as<typename V::Lane>(Vector<double, V::lanes>{__builtin_shufflevector(
          lanes_as<double>(x).data, lanes_as<double>(y).data, source[Lane]...)});
    } else {
      typename V::Slot both[2];
      both[0] = x;
      both[1] = y;
      return typename V::Slot{{both[source[Lane] / V::lanes].lane[source[Lane] % V::lanes]...}};
    }
  }(std::make_index_sequence<source.size()>{});
}

/// Likewise every limb.
template <class K, int... From>
ISOSIMD_NOINLINE void shuffle_groups(typename K::Element& result, const typename K::Element& x,
                                     const typename K::Element& y) {
  using V = typename K::Element::Vector;
  for_each_limb<K::Element::size>(
      [&](int i) ISOSIMD_INLINE { result[i] = shuffled<K, From...>(V(x[i]), V(y[i])); });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
