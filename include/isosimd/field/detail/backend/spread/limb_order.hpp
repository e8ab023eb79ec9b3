/// \file
/// The order of the limbs of elements that are spread over several lanes, and shuffles within an
/// element.
#pragma once

#include <isosimd/simd/detail/simd.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `elements` numbers lie in `vectors` vectors. Each number has `places` lanes of every vector, and
/// a place is the index of one of those. For two numbers of 12 limbs, with the equation numbers of
/// Ren, Suda and Suppakitpaisarn:
///
///                           vector 0                   vector 1
///     neither flag          a0 a1 a2 a3 b0 b1 b2 b3    a4 a5 ...
///     stacked (4)           a0 a3 a6 a9 b0 b3 b6 b9    a1 a4 ...
///     and interleaved (5)   a0 b0 a3 b3 a6 b6 a9 b9    a1 b1 ...
struct LimbOrder {
  int elements;
  int places;
  int vectors;
  bool stacked = false;      ///< consecutive limbs lie in one lane of successive vectors
  bool interleaved = false;  ///< the elements alternate lane by lane

  [[nodiscard]] constexpr int lanes() const { return elements * places; }
  [[nodiscard]] constexpr int limbs() const { return places * vectors; }

  [[nodiscard]] constexpr int lane(int element, int place) const {
    return interleaved ? place * elements + element : element * places + place;
  }
  [[nodiscard]] constexpr int element_of_lane(int lane) const {
    return interleaved ? lane % elements : lane / places;
  }
  [[nodiscard]] constexpr int place_of_lane(int lane) const {
    return interleaved ? lane / elements : lane % places;
  }
  [[nodiscard]] constexpr int vector_of_limb(int limb) const {
    return stacked ? limb % vectors : limb / places;
  }
  [[nodiscard]] constexpr int place_of_limb(int limb) const {
    return stacked ? limb / vectors : limb % places;
  }

  /// Limb i of an element of x.
  [[nodiscard]] constexpr auto& limb(auto& x, std::size_t element, int i) const {
    return x[vector_of_limb(i)].lane[lane(static_cast<int>(element), place_of_limb(i))];
  }
};

/// Broadcasts each element's lane at `Place` to all of that element's lanes.
template <LimbOrder Order, int Place, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> spread_place(IntegerVector<Lanes> x) {
  constexpr auto sources =
      tabulated<Lanes>([](int lane) { return Order.lane(Order.element_of_lane(lane), Place); });
  return rearranged<sources>(x, x);
}

/// For each element, joins its places in `lower` and in `upper`, and returns those from `First` on.
template <LimbOrder Order, int First, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> places_from(IntegerVector<Lanes> lower,
                                                       IntegerVector<Lanes> upper) {
  constexpr auto sources = tabulated<Lanes>([](int lane) {
    const int place = First + Order.place_of_lane(lane);
    return place / Order.places * Lanes +
           Order.lane(Order.element_of_lane(lane), place % Order.places);
  });
  return rearranged<sources>(lower, upper);
}

/// Moves each element's lanes of x up by one place. Place 0 gets the top place of `below`.
template <LimbOrder Order, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> moved_up(IntegerVector<Lanes> x,
                                                    IntegerVector<Lanes> below) {
  return places_from<Order, Order.places - 1>(below, x);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
