/// \file
/// The order of a point or the degree of an isogeny, as a power of a prime. It is always public.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET {

/// The primes of an `Order` must be below this. An isogeny or a logarithm takes time in proportion
/// to its largest prime, and one near the bound takes seconds.
inline constexpr std::uint32_t smoothness_bound = std::uint32_t{1} << 24;

/// prime^exponent.
struct PrimePower {
  std::uint32_t prime = 2;   ///< The base.
  std::size_t exponent = 1;  ///< How often it is a factor.

  /// Compares every member.
  friend constexpr bool operator==(const PrimePower&, const PrimePower&) = default;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
