/// \file
/// Key spaces over highctidh's primes, with prime batches that the tool `key_space` chose for this
/// library's costs. Their public keys are compatible with highctidh's, but their secret keys are
/// not. Users store such keys, so these sets never change.
#pragma once

#include <isosimd/field/named_primes.hpp>

#include <array>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// 2^256.02 keys, for exchanges with `Ctidh512`.
struct Ctidh512Tuned {
  using Prime = P511;                                        ///< The field.
  static constexpr std::string_view name = "CTIDH512TUNED";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{1, 1, 1, 2, 2, 3, 3, 4, 4, 3,
                                          4, 5, 4, 5, 5, 6, 6, 6, 8, 1};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{6,  7,  9,  11, 11, 12, 12, 13, 13, 12,
                                           13, 13, 13, 13, 13, 14, 14, 14, 14, 2};
};

/// 2^256.08 keys, for exchanges with `Ctidh1024`.
struct Ctidh1024Tuned {
  using Prime = P1020;                                        ///< The field.
  static constexpr std::string_view name = "CTIDH1024TUNED";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{1, 1, 1, 1, 1, 1, 2, 2, 3, 2, 3, 3, 3, 3,  3,
                                          3, 4, 5, 5, 6, 6, 6, 6, 6, 8, 8, 8, 9, 10, 10};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{1, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4,
                                           4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5};
};

/// 2^220.05 keys, for exchanges with `Ctidh2048`.
struct Ctidh2048Tuned {
  using Prime = P2047;                                        ///< The field.
  static constexpr std::string_view name = "CTIDH2048TUNED";  ///< In PEM.
  /// The primes in each batch.
  static constexpr std::array batch_sizes{1, 1, 1, 1, 1, 1, 1, 1, 1,  1,  1,  1,  1,  3,  1, 3,
                                          3, 3, 3, 3, 3, 3, 3, 3, 4,  4,  4,  4,  4,  4,  6, 5,
                                          5, 6, 6, 7, 8, 8, 9, 9, 11, 11, 16, 17, 19, 19, 1};
  /// The isogenies in each batch.
  static constexpr std::array batch_bounds{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 2,
                                           2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
                                           2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0};
};

}  // namespace isosimd::inline ISOSIMD_TARGET
