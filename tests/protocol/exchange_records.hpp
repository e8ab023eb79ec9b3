// Checks a file of another implementation's exchanges.
#pragma once

#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "instances/nike.hpp"
#include "support/vectors.hpp"

namespace test {

/// Both sides of each exchange. The raw shared secret is in the field `raw`.
template <class Nike, class Import>
void check_exchanges(const std::string& file, const std::string& raw, Import import_secret) {
  const auto records = support::read_vectors(file);
  std::vector<typename Nike::SecretKey> secrets;
  std::vector<typename Nike::PublicKey::Bytes> received;
  for (const auto& record : records) {
    secrets.push_back(import_secret(record.bytes("sk")).value());
    secrets.push_back(import_secret(record.bytes("peer_sk")).value());
    for (const char* name : {"peer_pk", "pk"})
      received.push_back(support::to_array<sizeof received[0]>(record.bytes(name)));
  }
  std::vector<typename Nike::PublicKey> peers;
  for (const auto& key : Nike::validate_batch(received, isosimd::Threads{2}))
    peers.push_back(key.value());

  const auto publics = Nike::public_key_batch(secrets, isosimd::Threads{2}).value();
  const auto shared = Nike::derive_batch(secrets, peers, isosimd::Threads{2}).value();
  for (std::size_t i = 0; i < secrets.size(); ++i) {
    const auto& record = records[i / 2];
    CHECK(publics[i].to_bytes() == received[i ^ 1]);
    CHECK(support::hex(shared[i].to_bytes()) == support::hex(record.bytes(raw)));
    if (raw != "ss") CHECK(support::hex(shared[i].hashed()) == support::hex(record.bytes("ss")));
  }
}

}  // namespace test
