/// \file
/// Builds and reads a public set of lanes.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <bitset>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

// Use these in place of std::bitset's `set`, `test` and `[]`. Those shift by a variable, which
// compiles to a BMI2 instruction on some targets. At -O0 they are not inlined, and the linker could
// give that copy to a target without BMI2.

/// The lanes i for which holds(i) is true.
template <std::size_t Lanes, class Predicate>
std::bitset<Lanes> lanes_where(Predicate holds) {
  if constexpr (Lanes <= 64) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < Lanes; ++i) word |= std::uint64_t{holds(i)} << i;
    return word;
  } else {
    std::bitset<Lanes> bits;
    for (std::size_t i = 0; i < Lanes; ++i) bits[i] = holds(i);
    return bits;
  }
}

template <std::size_t Lanes>
bool has_lane(const std::bitset<Lanes>& bits, std::size_t lane) {
  if constexpr (Lanes <= 64) {
    return (bits.to_ullong() >> lane & 1) != 0;
  } else {
    return bits[lane];
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
