/// \file
/// The zero test of a packed value. Ways that share the lanes are tested at once, where they lie.
#pragma once

#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/field/packed.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For each way of a packed expression, the lanes in which it is zero.
template <class E, class G = FieldOf<E>>
ISOSIMD_NOINLINE std::array<typename G::Way::Mask, G::size> zero_ways(const E& e) {
  using K = BackendOf<G>;
  using Layout = WayLayout<std::conditional_t<OfSeparateWays<G>, BackendOf<typename G::Way>, K>>;
  std::array<typename G::Way::Mask, G::size> zeros;
  zeros.fill(G::Way::Mask::all());
  const auto gather = [&](const auto& lanes) {
    for (std::size_t lane = 0; lane < G::size * Layout::span; ++lane) {
      auto& way = zeros[lane / Layout::span];
      way = way & G::Way::Mask::from_words([&](std::size_t) { return lanes.words()[lane]; });
    }
  };

  ElementOf<G> scratch;
  if constexpr (PackedBackend<K>) {  // Even a reduced value is signed here, and not carried.
    K::template partial_reduce<bound_of<E>()>(scratch, evaluated(e, scratch));
    gather(UnsignedLimbs<typename K::Mod, 8>::zero_lanes(scratch));
  } else if constexpr (!OfSeparateWays<G> && TestsZero<typename Layout::Part>) {
    const auto& reduced = evaluated_within<true>(e, scratch);
    for (std::size_t part = 0; part < Layout::parts; ++part) {
      gather(Layout::Part::zero_lanes(Layout::part(reduced, part)));
    }
  } else {
    const auto& reduced = evaluated_within<true>(e, scratch);
    for (std::size_t i = 0; i < G::size; ++i) {
      typename G::Way way(Unset{});
      WayDestinations<typename G::Way, G::size> destinations{};
      destinations[i] = &Access::limbs(way);
      StorageOf<typename G::Way, G::size>::unpack(destinations, reduced);
      zeros[i] = is_zero(way);
    }
  }
  return zeros;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
