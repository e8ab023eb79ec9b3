/// \file
/// The calls that wait in a `Batcher` of CSIDH or CTIDH, and how a group of them is computed.
#pragma once

#include <isosimd/core/detail/gatherer.hpp>
#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/protocol/nike/format.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Keys of the two formats never share a group.
template <class Nike>
struct ValidationRequest : Request {
  using PublicKey = typename Nike::PublicKey;

  /// `key` has the length of a public key.
  ValidationRequest(std::span<const std::uint8_t> key, Format format)
      : Request(format == Format::plain ? &compute<Format::plain> : &compute<Format::montgomery>) {
    std::memcpy(bytes.data(), key.data(), bytes.size());
  }

  template <Format Encoding>
  static void compute(std::span<Request* const> group) {
    const auto request = [&](std::size_t i) { return static_cast<ValidationRequest*>(group[i]); };
    std::vector<typename PublicKey::Bytes> keys(group.size());
    for (std::size_t i = 0; i < group.size(); ++i) keys[i] = request(i)->bytes;
    const auto results = Nike::validate_batch(keys, Encoding);
    for (std::size_t i = 0; i < group.size(); ++i) request(i)->result = results[i];
  }

  typename PublicKey::Bytes bytes{};
  Result<PublicKey> result = PublicKey::base();
};

template <class Nike>
struct ActionRequest : Request {
  using SecretKey = typename Nike::SecretKey;
  using PublicKey = typename Nike::PublicKey;
  using SharedSecret = typename Nike::SharedSecret;

  ActionRequest(const SecretKey& key, const PublicKey& start)
      : Request(&compute), secret(key), curve(start) {}

  static void compute(std::span<Request* const> group) {
    const auto request = [&](std::size_t i) { return static_cast<ActionRequest*>(group[i]); };
    std::vector<SecretKey> secrets(group.size(), request(0)->secret);
    // The copies of the curves are wiped too, since a curve that is acted on may be a shared
    // secret.
    SecretVector<PublicKey> curves(group.size(), request(0)->curve);
    for (std::size_t i = 1; i < group.size(); ++i) {
      secrets[i] = request(i)->secret;
      curves[i] = request(i)->curve;
    }
    const auto results = Nike::derive_batch(secrets, curves);
    for (std::size_t i = 0; i < group.size(); ++i)
      request(i)->result = results ? Result<SharedSecret>((*results)[i]) : results.error();
  }

  const SecretKey& secret;
  const PublicKey& curve;
  Result<SharedSecret> result = Error::random_source_failed;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
