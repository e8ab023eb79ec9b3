/// \file
/// Why a SQIsign signature was rejected.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdint>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// The outcome of a verification: `valid`, or the first condition that fails. The names
/// that start with `key_` or `signature_` mean that those bytes are malformed.
enum class Verdict : std::uint8_t {
  valid,                    ///< Every condition holds.
  key_wrong_length,         ///< The key has too few or too many bytes.
  key_not_canonical,        ///< A part of the key's coefficient is not below p.
  key_singular,             ///< The key's coefficient is 2 or -2.
  signature_wrong_length,   ///< The signature has too few or too many bytes.
  signature_not_canonical,  ///< A part of the auxiliary curve's coefficient is not below p.
  signature_out_of_range,   ///< An entry of the matrix is too large.
  signature_wrong_sign,     ///< The matrix is the negative of the one that a signer sends.
  signature_singular,       ///< The auxiliary curve's coefficient is 2 or -2.
  no_basis,                 ///< A hint asks for a search, and the search finds no basis.
  bad_challenge_kernel,     ///< The key and the challenge give no isogeny of the right degree.
  bad_response,             ///< The signature gives no isogeny between products of curves.
  hash_mismatch,            ///< The signature was made for another message or key.
};

/// A sentence that names the cause.
[[nodiscard]] constexpr std::string_view describe(Verdict verdict) noexcept {
  switch (verdict) {
    case Verdict::valid:
      return "The input is valid.";
    case Verdict::key_wrong_length:
      return "The public key has the wrong length for this level.";
    case Verdict::key_not_canonical:
      return "The public key encodes a number that is not below the modulus.";
    case Verdict::key_singular:
      return "The public key is a singular curve.";
    case Verdict::signature_wrong_length:
      return "The signature has the wrong length for this level.";
    case Verdict::signature_not_canonical:
      return "The signature encodes a number that is not below the modulus.";
    case Verdict::signature_out_of_range:
      return "An entry of the signature's matrix is too large.";
    case Verdict::signature_wrong_sign:
      return "The signature's matrix has the wrong sign.";
    case Verdict::signature_singular:
      return "The signature's auxiliary curve is singular.";
    case Verdict::no_basis:
      return "A hint of the key or of the signature leads to no basis.";
    case Verdict::bad_challenge_kernel:
      return "The public key and the signature's challenge give no isogeny of the right degree.";
    case Verdict::bad_response:
      return "The signature is no response for this key: it is damaged, or another key's.";
    case Verdict::hash_mismatch:
      return "The signature was made for another message or another key.";
  }
  return "The verdict is unknown.";
}

}  // namespace isosimd::inline ISOSIMD_TARGET
