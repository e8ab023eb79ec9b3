/// \file
/// Storage for the limbs of several elements, and the moves that do not depend on the radix.
#pragma once

#include <isosimd/detail/kernel/contract/modulus.hpp>
#include <isosimd/detail/kernel/limbs/order.hpp>
#include <isosimd/detail/simd/simd.hpp>
#include <isosimd/simd/mask.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls body(i) for i in [0, Count) in little code, which leaves the op cache to a long product.
template <int Count, class Body>
ISOSIMD_INLINE inline void for_each_compactly(Body body) {
#pragma GCC unroll 2
  for (int i = 0; i < Count; ++i) body(i);
}

/// Calls body(i) for i in [0, Count): in line when that is short.
template <int Count, class Body>
ISOSIMD_INLINE inline void for_each_limb(Body body) {
  if constexpr (Count > 100) {
    for_each_compactly<Count>(body);
  } else {
#pragma GCC unroll 12
    for (int i = 0; i < Count; ++i) body(i);
  }
}

/// `Count` vectors in memory. Default construction leaves them unset.
template <class V, int Count>
struct Limbs {
  using Vector = V;
  using Slot = typename V::Slot;
  static constexpr int size = Count;

  Slot slot[std::size_t{Count}];

  ISOSIMD_INLINE constexpr Slot& operator[](int i) { return slot[i]; }
  ISOSIMD_INLINE constexpr const Slot& operator[](int i) const { return slot[i]; }
};

/// A constant of a kernel, the same in every lane. It is stored as one scalar where the target
/// broadcasts from memory for free, or where `Compact` asks for it to spare the cache.
template <class V, bool Compact = false>
using Uniform = std::conditional_t<Compact || broadcasts_for_free(V::part_lanes) || (V::parts > 1),
                                   typename V::Lane, typename V::Slot>;

template <class Constant, class Lane>
constexpr Constant uniform(Lane value) {
  if constexpr (std::is_same_v<Constant, Lane>) {
    return value;
  } else {
    return Constant::splat(value);
  }
}

/// Constants of a modulus as rows of its unsigned limbs, each the same in every lane.
template <class Mod, class Constant>
struct UniformRows {
  struct Row {
    Constant limbs[std::size_t{Mod::count}];
  };

  template <std::size_t N>
  static constexpr Row row_of(const Words<N>& x) {
    Row row{};
    for (int i = 0; i < Mod::count; ++i) row.limbs[i] = uniform<Constant>(Mod::limb(x, i));
    return row;
  }
};

/// The moves of a kernel whose `Elements` elements each own `LanesPerElement` lanes of `Count`
/// vectors: neighbouring ones, unless the elements are `Interleaved`.
template <class T, std::size_t Elements, int Count, std::size_t LanesPerElement = 1,
          bool Interleaved = false>
struct LimbStorage {
  static constexpr std::size_t lanes = Elements;
  static constexpr std::size_t lanes_per_element = LanesPerElement;
  static constexpr int vector_lanes = static_cast<int>(Elements * LanesPerElement);
  using V = Vector<T, vector_lanes>;
  using Element = Limbs<V, Count>;
  static constexpr bool interleaved = Interleaved;

  /// The lane of an element's place.
  static constexpr int lane_of(std::size_t element, std::size_t place) {
    constexpr LimbOrder order{Elements, LanesPerElement, Count, false, Interleaved};
    return order.lane(static_cast<int>(element), static_cast<int>(place));
  }

  ISOSIMD_NOINLINE static void select(Element& result, const Mask<Elements>& mask,
                                      const Element& if_set, const Element& if_clear) {
    using Bits = IntegerVector<vector_lanes>;
    typename Bits::Slot widened;
    for (std::size_t i = 0; i < Elements * LanesPerElement; ++i) {
      widened.lane[i] = mask.words()[Interleaved ? i % Elements : i / LanesPerElement];
    }
    const Bits chosen = pinned(Bits(widened));
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE {
      const Bits x = lanes_as<std::uint64_t>(V(if_set[i]));
      const Bits y = lanes_as<std::uint64_t>(V(if_clear[i]));
      result[i] = lanes_as<T>(blended(chosen, x, y));
    });
  }

  static constexpr void copy_lane(Element& result, std::size_t to, const Element& source,
                                  std::size_t from) {
    for (int i = 0; i < Count; ++i) {
      for (std::size_t k = 0; k < LanesPerElement; ++k) {
        result[i].lane[lane_of(to, k)] = source[i].lane[lane_of(from, k)];
      }
    }
  }

  /// The elements whose lane of `bits` is zero, where each element has one lane.
  static Mask<Elements> zero_mask_of(IntegerVector<vector_lanes> bits) {
    using Bits = IntegerVector<vector_lanes>;
    typename Bits::Slot words;
    words = ((bits | (Bits::splat(0) - bits)) >> 63) - Bits::splat(1);
    return Mask<Elements>::from_words([&](std::size_t lane) { return opaque(words.lane[lane]); });
  }

  /// Limb by limb, without carries.
  ISOSIMD_NOINLINE static void add(Element& result, const Element& x, const Element& y) {
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE { result[i] = x[i] + y[i]; });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
