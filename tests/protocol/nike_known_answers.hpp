// Public keys of the seed 0, 1, ..., 31, for machines that have no vector files.
#pragma once

#include <array>
#include <cstdint>
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <numeric>
#include <span>
#include <string>
#include <string_view>

#include "support/hex.hpp"

namespace test {

template <class Nike>
typename Nike::SecretKey known_secret() {
  std::array<std::uint8_t, 32> seed{};
  std::iota(seed.begin(), seed.end(), std::uint8_t{0});
  return Nike::SecretKey::from_seed(seed);
}

/// The first 16 bytes of a key.
inline std::string opening(const auto& key) {
  const auto bytes = key.to_bytes();
  return support::hex(std::span(bytes).first(16));
}

/// The opening of `known_secret`'s public key, by its type. Computed with highctidh, which takes a
/// CSIDH key in several parts.
template <class SecretKey>
inline constexpr std::string_view known_opening;

template <>
inline constexpr std::string_view
    known_opening<isosimd::Csidh<isosimd::Csidh512, isosimd::Oayt>::SecretKey> =
        "39f065032357a364124b6fea9cfbe0eb";
template <>
inline constexpr std::string_view
    known_opening<isosimd::Csidh<isosimd::Csidh512, isosimd::DummyFree>::SecretKey> =
        "7a267afac36aaeef5019dec82a590c0e";
template <>
inline constexpr std::string_view
    known_opening<isosimd::Csidh<isosimd::Csidh512, isosimd::Classic>::SecretKey> =
        "3aaa55a823ea018776e67771b68ed63d";
template <>
inline constexpr std::string_view known_opening<isosimd::Ctidh<isosimd::Ctidh511>::SecretKey> =
    "6507f46fab9b45ee9bc8c8f31b374cf7";
template <>
inline constexpr std::string_view known_opening<isosimd::Ctidh<isosimd::Ctidh512>::SecretKey> =
    "0eb7c93aaaac4b17c040f8356dc111bd";
template <>
inline constexpr std::string_view known_opening<isosimd::Ctidh<isosimd::Ctidh1024>::SecretKey> =
    "6bf4b0b700e2fa1246359b6cdaa45968";
template <>
inline constexpr std::string_view known_opening<isosimd::Ctidh<isosimd::Ctidh2048>::SecretKey> =
    "fd17b3fdca67c974c870823d05f2673a";

}  // namespace test
