/// \file
/// Pairs of ways, such as the x and z of a point, and copies between values that hold one pair and
/// values that hold several. The index of a pair is always public.
#pragma once

#include <isosimd/field/packed.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Field F>
using Pair = Packed<F, 2>;

/// As many pairs as one product has room for.
template <Field F>
using Pairs = Packed<F, 2 * pairs_at_once<F>>;

template <class G>
using StorageOfValue = StorageOf<typename G::Way, G::size>;

/// Like G, but each way may hold an unreduced sum or difference of two elements.
template <class G>
using Sums = Packed<typename G::Way, G::size, 2>;

/// The type for sums that will be a factor of many products. Most backends multiply a reduced
/// factor faster, so the sums are reduced once. The packed backends carry every factor anyway, so
/// there the sums stay unreduced.
template <class G>
using KeptSums = std::conditional_t<PacksOnMultiplier<typename G::Way>, Sums<G>, G>;

/// Way i becomes the element source(i).
template <class G, class Source>
void pack_ways(G& value, Source source) {
  WaySources<typename G::Way, G::size> sources;
  for (std::size_t i = 0; i < G::size; ++i) sources[i] = &Access::limbs(source(i));
  StorageOfValue<G>::pack(Access::limbs(value), sources);
}

/// The element destination(i) becomes way i, for each i below `count`.
template <Field F, std::size_t N, class Destination>
void unpack_ways(const Packed<F, N>& value, std::size_t count, Destination destination) {
  WayDestinations<F, N> destinations{};
  for (std::size_t i = 0; i < count; ++i) destinations[i] = &Access::limbs(destination(i));
  StorageOf<F, N>::unpack(destinations, Access::limbs(value));
}

/// Pair i of x becomes that of y in the lanes of mask_of(i).
template <class G, class MaskOf>
void assign_pairs(MaskOf mask_of, G& x, const G& y) {
  StorageOfValue<G>::assign([&](std::size_t way) { return mask_of(way / 2); }, Access::limbs(x),
                            Access::limbs(y));
}

/// Pair `index` of x becomes that of y.
template <class G>
void assign_pair(std::size_t index, G& x, const G& y) {
  using Mask = typename G::Way::Mask;
  assign_pairs([=](std::size_t i) { return i == index ? Mask::all() : Mask(); }, x, y);
}

/// Pair i becomes source(i). If the ways lie in lanes, a `Pair` is stored repeated across all of
/// them, so a blend suffices.
template <Field F, std::size_t N, int Terms, class Source>
void join_pairs(Packed<F, N, Terms>& all, Source source) {
  if constexpr (N == 2) {
    all = source(0);
  } else if constexpr (OfSeparateWays<Pair<F>>) {
    WaySources<F, N> sources;
    for (std::size_t i = 0; i < N; ++i) sources[i] = &Access::limbs(source(i / 2)).part[i % 2];
    StorageOf<F, N>::pack(Access::limbs(all), sources);
  } else {
    copy_limbs(Access::limbs(all), Access::limbs(source(0)));
    for (std::size_t i = 1; i < N / 2; ++i) {
      if (&source(i) == &source(0)) continue;
      const auto is_taken = [=](std::size_t way) {
        return way / 2 == i ? Mask<1>::all() : Mask<1>();
      };
      StorageOf<F, N>::assign(is_taken, Access::limbs(all), Access::limbs(source(i)));
    }
  }
}

template <Field F, std::size_t N, int Terms>
void take_pair(Packed<F, 2, Terms>& pair, const Packed<F, N, Terms>& all, std::size_t index) {
  if constexpr (N == 2) {
    pair = all;
  } else if constexpr (OfSeparateWays<Pair<F>>) {
    WayDestinations<F, N> destinations{};
    for (std::size_t i = 0; i < 2; ++i) destinations[2 * index + i] = &Access::limbs(pair).part[i];
    StorageOf<F, N>::unpack(destinations, Access::limbs(all));
  } else {
    unrolled<0, N / 2>([&]<int Index>() {
      if (index != Index) return;
      [&]<int... I>(std::integer_sequence<int, I...>) {
        evaluated(mix<Form::way(2 * Index + I % 2)...>(all), Access::limbs(pair));
      }(std::make_integer_sequence<int, int{N}>{});
    });
  }
}

template <Field F, std::size_t N>
void put_pair(Packed<F, N>& all, std::size_t index, const Pair<F>& pair) {
  if constexpr (N == 2) {
    all = pair;
  } else {
    Packed<F, N> repeated(Unset{});
    join_pairs(repeated, [&](std::size_t) -> const Pair<F>& { return pair; });
    assign_pair(index, all, repeated);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
