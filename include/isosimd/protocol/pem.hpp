/// \file
/// CTIDH keys as PEM, as hpqc writes them.
#pragma once

#include <isosimd/core/encoding.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/detail/pem/codec.hpp>
#include <isosimd/protocol/pem_error.hpp>

#include <string>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// Writes a block of a type such as `CTIDH1024 PUBLIC KEY`. Call it as `to_pem<Nike>(key)`. A
/// base curve other than A = 0 is part of the type, as in `MYSET(A=6) PUBLIC KEY`.
template <class Nike>
[[nodiscard]] std::string to_pem(const typename Nike::PublicKey& key) {
  const auto text = detail::PemOf<Nike>::Public::write(key);
  return std::string(text.reveal());
}

/// Writes a block of a type such as `CTIDH1024 PRIVATE KEY`, as a `SecretText`.
template <class Nike>
[[nodiscard]] auto to_pem(const typename Nike::SecretKey& key) {
  return detail::PemOf<Nike>::Secret::write(key);
}

/// Reads and validates the first block of the right type, in either letter case. Its BEGIN marker
/// must start a line, after any blanks. The block may have headers, and other text around it.
template <class Nike>
Result<typename Nike::PublicKey, PemError> public_key_from_pem(std::string_view text) {
  return detail::PemOf<Nike>::Public::read(text);
}

/// Likewise for a secret key, in constant time.
template <class Nike>
Result<typename Nike::SecretKey, PemError> secret_key_from_pem(std::string_view text) {
  return detail::PemOf<Nike>::Secret::read(text);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
