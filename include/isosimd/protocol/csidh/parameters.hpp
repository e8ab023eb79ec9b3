/// \file
/// The CSIDH-512 parameter set, and the choices of style and batching method.
#pragma once

#include <isosimd/field/named_primes.hpp>

#include <array>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET {

/// CSIDH-512. Bounds are per prime, in ascending order, from Cervantes-Vázquez and others (2019).
/// Another set needs its `Prime`, 2^k * (distinct odd primes) - 1, and the bounds of the styles it
/// uses.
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

/// Exponents in [-b, b], made up to b isogenies with dummies (Onuki, Aikawa, Yamazaki and Takagi).
struct Oayt {};
/// Exponents in [-b, b] with b's parity, made up with isogenies that cancel (Cervantes-Vázquez and
/// others). Slower, but a fault cannot land in an isogeny whose result is unused.
struct DummyFree {};
/// The `Oayt` algorithm over the original key space, which CIRCL's keys need.
struct Classic {};

// Lanes differ in whether a kernel point is the identity. These are the three answers of Cheng,
// Fotiadis, Großschädl, Ryan and Rønne (2021). In each, single calls finish what a batch leaves.

/// Every step runs, and a lane without a kernel point idles through it.
struct ExtraDummy {};
/// A step runs only if every lane has a kernel point. The smallest primes are not batched at all.
struct ExtraInfinity {};
/// A step runs if enough lanes gain from it. The fastest.
struct Combined {};

}  // namespace isosimd::inline ISOSIMD_TARGET
