/// \file
/// The CTIDH parameter sets: those of Banegas and others (2021), as highctidh has them, and that of
/// Campos and others (2024), as secsidh has it.
#pragma once

#include <isosimd/field/named_primes.hpp>

#include <array>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

// A set names a prime p = 2^k * (distinct odd primes) - 1, and cuts those odd primes, in ascending
// order, into prime batches. Within each, the absolute values of a key's exponents sum to at most
// its bound. A set may also name a `base_coefficient`, which is 0 here: see `CurveFamily`.

/// 2^220 keys over a 511-bit prime.
struct Ctidh511 {
  using Prime = P511;                                   ///< The field.
  static constexpr std::string_view name = "CTIDH511";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{2, 3, 4, 4, 5, 5, 5, 5, 5, 7, 7, 8, 7, 6, 1};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{6, 9, 11, 11, 12, 12, 12, 12, 12, 12, 12, 12, 8, 6, 1};
};

/// 2^256 keys over a 511-bit prime.
struct Ctidh512 {
  using Prime = P511;                                   ///< The field.
  static constexpr std::string_view name = "CTIDH512";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{2, 3, 4, 4, 5, 5, 6, 7, 7, 8, 8, 6, 8, 1};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{10, 14, 16, 17, 17, 17, 18, 18, 18, 18, 18, 13, 13, 1};
};

/// 2^256 keys over a 1020-bit prime.
struct Ctidh1024 {
  using Prime = P1020;                                   ///< The field.
  static constexpr std::string_view name = "CTIDH1024";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{2, 3, 5, 4, 6, 6, 6,  6, 6,  7, 7, 7,
                                          6, 7, 7, 5, 6, 5, 10, 3, 10, 5, 1};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{2, 4, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6,
                                           6, 6, 6, 5, 5, 3, 6, 2, 6, 2, 0};
};

/// 2^220 keys over a 2047-bit prime.
struct Ctidh2048 {
  using Prime = P2047;                                   ///< The field.
  static constexpr std::string_view name = "CTIDH2048";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{9, 10, 8,  8,  7,  10, 12, 11, 10, 15, 10, 9,
                                          8, 6,  10, 13, 10, 9,  12, 13, 10, 10, 10, 1};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{1, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
                                           3, 3, 3, 3, 3, 3, 3, 3, 2, 0, 2, 0};
};

/// 2^256 keys over a 4095-bit prime.
struct Ctidh4096 {
  using Prime = P4095;                                   ///< The field.
  static constexpr std::string_view name = "CTIDH4096";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{10, 10, 8,  10, 10, 10, 9,  10, 10, 13, 10, 9,  8,
                                          9,  10, 10, 10, 10, 11, 13, 10, 10, 10, 10, 11, 11};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{1, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
                                           3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 3, 0};
};

}  // namespace isosimd::inline ISOSIMD_TARGET
