/// \file
/// The three levels of SQIsign 3.0.
#pragma once

#include <isosimd/field/named_primes.hpp>
#include <isosimd/protocol/detail/sqisign/basis_at_zero.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {

/// NIST's level 1, officially `p324_3`. A key has 83 bytes, and a signature 200.
struct Sqisign1 {
  /// c * 2^f - 1, for a small c.
  using Prime = P326;
  /// The bits of the challenge.
  static constexpr std::size_t challenge_bits = 128;
  /// The steps of the isogeny between products of curves.
  static constexpr std::size_t chain_length = 196;
  /// The fixed basis of the curve y^2 = x^3 + x.
  static constexpr detail::sqisign::BasisAtZero basis_at_zero{
      2, 3, detail::sqisign::SecondPoint::chosen_difference};
};

/// NIST's level 3, officially `p500_27`. A key has 129 bytes, and a signature 306.
struct Sqisign3 {
  /// @{
  /// As in `Sqisign1`.
  using Prime = P505;
  static constexpr std::size_t challenge_bits = 192;
  static constexpr std::size_t chain_length = 302;
  static constexpr detail::sqisign::BasisAtZero basis_at_zero{
      4, 5, detail::sqisign::SecondPoint::other_difference};
  /// @}
};

/// NIST's level 5, officially `p664_17`. A key has 169 bytes, and a signature 406.
struct Sqisign5 {
  /// @{
  /// As in `Sqisign1`.
  using Prime = P669;
  static constexpr std::size_t challenge_bits = 256;
  static constexpr std::size_t chain_length = 400;
  static constexpr detail::sqisign::BasisAtZero basis_at_zero{20, 9,
                                                              detail::sqisign::SecondPoint::as_is};
  /// @}
};

}  // namespace isosimd::inline ISOSIMD_TARGET
