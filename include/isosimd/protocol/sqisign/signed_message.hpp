/// \file
/// One item of a batch of signatures.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// The arguments of one verification, each of any length. It does not own the bytes.
struct SignedMessage {
  std::span<const std::uint8_t> key;        ///< The signer's public key.
  std::span<const std::uint8_t> message;    ///< What was signed.
  std::span<const std::uint8_t> signature;  ///< The signature alone, without the message.
};

}  // namespace isosimd::inline ISOSIMD_TARGET
