/// \file
/// The CSIDH-512 parameter set, and the choices of style and batching method.
#pragma once

#include <isosimd/field/named_primes.hpp>

#include <array>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET {

/// CSIDH-512. Bounds are per prime, in ascending order, from Cervantes-Vázquez and others (2019).
/// Another set needs its `Prime`, 2^k * (distinct odd primes) - 1, and the bounds of the styles it
/// uses. It may name a `base_coefficient`: see `CurveFamily`.
struct Csidh512 {
  using Prime = P511;                      ///< The field.
  static constexpr int classic_bound = 5;  ///< For `Classic`, on every prime.
  /// For `Oayt`.
  static constexpr std::array<std::uint8_t, 74> oayt_bounds{
      5, 6, 7, 7, 7, 7, 7, 8, 8, 8, 9, 10, 10, 10, 10, 9, 9, 9, 8, 7, 7, 7, 7, 7, 7,
      7, 7, 7, 7, 7, 7, 6, 6, 6, 6, 6, 5,  5,  5,  5,  5, 5, 5, 4, 4, 4, 4, 4, 4, 4,
      4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3,  3,  3,  3,  3, 3, 3, 2, 2, 2, 2, 2, 1};
  /// For `DummyFree`.
  static constexpr std::array<std::uint8_t, 74> dummy_free_bounds{
      13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
      13, 13, 13, 13, 13, 13, 13, 13, 13, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11,
      11, 11, 11, 11, 11, 11, 11, 11, 8,  8,  8,  8,  8,  8,  8,  7,  7,  7,  7,
      7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  7,  5};
};

/// Exponents lie in [-b, b]. Dummy isogenies pad each prime's count to b (Onuki, Aikawa, Yamazaki
/// and Takagi).
struct Oayt {};
/// Exponents lie in [-b, b] and have b's parity. Pairs of opposite isogenies pad each prime's count
/// to b (Cervantes-Vázquez and others). It is slower, but has no dummy isogeny that a fault attack
/// could detect.
struct DummyFree {};
/// The `Oayt` algorithm over the original key space, which CIRCL's keys need.
struct Classic {};

// A sampled kernel point may be the identity in some lanes and not in others. These are the three
// ways to handle that in Cheng, Fotiadis, Großschädl, Ryan and Rønne (2021). In each, single calls
// compute the isogenies that the lanes have left.

/// Every step runs. A lane without a kernel point computes a dummy isogeny.
struct ExtraDummy {};
/// A step runs only if every lane has a kernel point. The smallest primes are not batched at all.
struct ExtraInfinity {};
/// A step runs if enough lanes gain from it. The fastest.
struct Combined {};

}  // namespace isosimd::inline ISOSIMD_TARGET
