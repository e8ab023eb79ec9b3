// Keys for the CSIDH and CTIDH benchmarks.
#pragma once

#include <cstddef>
#include <vector>

#include "protocol/instances/nike.hpp"
#include "support/seeded_random.hpp"

namespace support {

/// `count` secret keys, and one peer's public key.
template <class Nike>
struct NikeInputs {
  std::vector<typename Nike::SecretKey> secrets;
  typename Nike::PublicKey peer =
      Nike::public_key(Nike::SecretKey::generate(SeededRandom(2)).value()).value();
  std::vector<typename Nike::PublicKey::Bytes> encoded;

  explicit NikeInputs(std::size_t count) : encoded(count, peer.to_bytes()) {
    for (SeededRandom random; secrets.size() < count;)
      secrets.push_back(Nike::SecretKey::generate(random).value());
  }

  [[nodiscard]] auto derive() const { return Nike::derive(secrets[0], peer).value(); }
  [[nodiscard]] auto derive_batch(isosimd::Threads threads) const {
    return Nike::derive_batch(secrets, peer, threads).value();
  }
  [[nodiscard]] auto validate() const { return Nike::PublicKey::from_bytes(encoded[0]).value(); }
  [[nodiscard]] auto validate_batch(isosimd::Threads threads) const {
    return Nike::validate_batch(encoded, threads);
  }
};

}  // namespace support
