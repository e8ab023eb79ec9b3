/// \file
/// Arrays of limb vectors, and the operations on them that do not depend on the radix.
#pragma once

#include <isosimd/field/detail/backend/common/modulus.hpp>
#include <isosimd/simd/detail/simd.hpp>
#include <isosimd/simd/mask.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls body(i) for i in [0, Count) in a short loop, which leaves the op cache to a long product.
template <int Count, class Body>
ISOSIMD_INLINE inline void for_each_compactly(Body body) {
#pragma GCC unroll 2
  for (int i = 0; i < Count; ++i) body(i);
}

/// Calls body(i) for i in [0, Count). Up to 12 calls are unrolled completely.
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

/// Copies an element of any backend. For a plain assignment g++ would use `rep movs`, which is slow
/// to start.
template <class Element>
void copy_limbs(Element& to, const Element& from) {
  if constexpr (requires { from.part; }) {
    for (std::size_t i = 0; i < std::size(from.part); ++i) copy_limbs(to.part[i], from.part[i]);
  } else if constexpr (requires { typename Element::Vector; }) {
    using V = typename Element::Vector;
    for_each_limb<Element::size>([&](int i) ISOSIMD_INLINE { to[i] = pinned(V(from[i])); });
  } else {
    to = from;
  }
}

/// The type of a constant that is the same in every lane. It is a scalar if broadcasting it costs
/// nothing or serves several registers, or if `Compact` asks to save cache. Otherwise it is a whole
/// vector.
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

/// Encodes an integer as a `Row` of unsigned limbs, each of which is the same in every lane.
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

/// The base of a storage: `Elements` elements in `Count` vectors. Each element has
/// `LanesPerElement` lanes of every vector. Those lanes are adjacent, or alternate with the other
/// elements' if `Interleaved`.
template <class T, std::size_t Elements, int Count, std::size_t LanesPerElement = 1,
          bool Interleaved = false>
struct LimbStorage {
  static constexpr std::size_t lanes = Elements;
  static constexpr std::size_t lanes_per_element = LanesPerElement;
  static constexpr int vector_lanes = static_cast<int>(Elements * LanesPerElement);
  using V = Vector<T, vector_lanes>;
  using Element = Limbs<V, Count>;
  static constexpr bool interleaved = Interleaved;

  /// The index in a vector of an element's lane number `place`.
  static constexpr int lane_of(std::size_t element, std::size_t place) {
    return static_cast<int>(Interleaved ? place * Elements + element
                                        : element * LanesPerElement + place);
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

  /// The mask of the lanes in which `bits` is zero. Each element must have one lane.
  static Mask<Elements> zero_mask_of(IntegerVector<vector_lanes> bits) {
    using Bits = IntegerVector<vector_lanes>;
    typename Bits::Slot words;
    words = ((bits | (Bits::splat(0) - bits)) >> 63) - Bits::splat(1);
    return Mask<Elements>::from_words([&](std::size_t lane) { return opaque(words.lane[lane]); });
  }

  /// Adds limb by limb, without carries.
  ISOSIMD_NOINLINE static void add(Element& result, const Element& x, const Element& y) {
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE { result[i] = x[i] + y[i]; });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
