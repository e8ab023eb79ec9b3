// Public keys of the seed 0, 1, ..., 31 and its neighbours, for machines that have no vector files.
#pragma once

#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>

#include "support/hex.hpp"

namespace test {

/// The seed's first byte is `number`.
template <class Nike>
typename Nike::SecretKey known_secret(std::size_t number = 0) {
  std::array<std::uint8_t, 32> seed{};
  std::iota(seed.begin(), seed.end(), std::uint8_t{0});
  seed[0] = static_cast<std::uint8_t>(number);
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
/// From this library. They pin the tuned key spaces, whose actions match highctidh's.
template <>
inline constexpr std::string_view known_opening<isosimd::Ctidh<isosimd::Ctidh512Tuned>::SecretKey> =
    "91831c212ab99602164e7f89895bbe07";
template <>
inline constexpr std::string_view
    known_opening<isosimd::Ctidh<isosimd::Ctidh1024Tuned>::SecretKey> =
        "207566b20960ac95510f046c8bfdd20b";
template <>
inline constexpr std::string_view
    known_opening<isosimd::Ctidh<isosimd::Ctidh2048Tuned>::SecretKey> =
        "6e18e824939fe85f2d9a985b75f5aade";
/// From this library, in a build that matched secsidh's exchanges.
template <>
inline constexpr std::string_view known_opening<isosimd::Ctidh<isosimd::Ctidh4096>::SecretKey> =
    "274611b92269d31da83a414d0bb7f2b3";

/// The first four bytes of the public keys of the secrets 0 to 7, from single calls on scalar code.
template <class SecretKey>
inline constexpr std::string_view known_lanes;

template <>
inline constexpr std::string_view
    known_lanes<isosimd::Csidh<isosimd::Csidh512, isosimd::Oayt>::SecretKey> =
        "39f06503 1554c014 219d0f96 5bc01dca 8ff9734a b8dec3ac 25e358fd 68f33c75";
template <>
inline constexpr std::string_view
    known_lanes<isosimd::Csidh<isosimd::Csidh512, isosimd::DummyFree>::SecretKey> =
        "7a267afa 1d2ab869 04815f4a 906e57b0 659a42a1 bf9da50e 3513fdab d9d63243";
template <>
inline constexpr std::string_view
    known_lanes<isosimd::Csidh<isosimd::Csidh512, isosimd::Classic>::SecretKey> =
        "3aaa55a8 5da9b64c 3ff367b5 fedd9089 8095534f 2d98194c 1d20988f f904e11d";
template <>
inline constexpr std::string_view known_lanes<isosimd::Ctidh<isosimd::Ctidh512>::SecretKey> =
    "0eb7c93a 74dbaf22 e3531bae eee3100c 117694a8 6bb5f4f3 ad458595 6dd2753a";
}  // namespace test
