/// \file
/// Keys as hexadecimal or base64 text (RFC 4648), in constant time.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/text_codec.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// Public bytes in lower-case hexadecimal.
[[nodiscard]] inline std::string to_hex(std::span<const std::uint8_t> bytes) {
  return detail::TextCodec<detail::HexAlphabet>::encode_public(bytes);
}

/// A secret in lower-case hexadecimal, as a `SecretText`.
template <std::size_t N>
[[nodiscard]] auto to_hex(const SecretBytes<N>& bytes) noexcept {
  return detail::TextCodec<detail::HexAlphabet>::encode_secret(bytes);
}

/// Public bytes in padded base64, on one line.
[[nodiscard]] inline std::string to_base64(std::span<const std::uint8_t> bytes) {
  return detail::TextCodec<detail::Base64Alphabet>::encode_public(bytes);
}

/// A secret in padded base64, as a `SecretText`.
template <std::size_t N>
[[nodiscard]] auto to_base64(const SecretBytes<N>& bytes) noexcept {
  return detail::TextCodec<detail::Base64Alphabet>::encode_secret(bytes);
}

/// The `Bytes` of a key, as in `from_hex<SecretKey::Bytes>(text)`. Accepts either letter case,
/// white space around each byte, wrapped lines with any line end, and a UTF-8 byte order mark.
template <class Bytes>
Result<Bytes, TextError> from_hex(std::string_view text) {
  return detail::TextCodec<detail::HexAlphabet>::decode<Bytes>(text);
}

/// The `Bytes` of a key from base64, with or without padding. Accepts surrounding white space,
/// wrapped lines with any line end, and a UTF-8 byte order mark.
template <class Bytes>
Result<Bytes, TextError> from_base64(std::string_view text) {
  return detail::TextCodec<detail::Base64Alphabet>::decode<Bytes>(text);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
