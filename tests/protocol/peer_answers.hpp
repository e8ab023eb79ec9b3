// Digests of what CIRCL and secsidh answer for a few secret keys, so that a machine without the
// vector files checks against them too.
#pragma once

#include <algorithm>
#include <catch2/catch.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/hex.hpp"
#include "support/sha256.hpp"
#include "support/vectors.hpp"

namespace test {

/// One side of an exchange. The last two members are digests of the peer's output.
struct Party {
  std::string_view secret_key;  ///< In the peer's format.
  std::size_t partner;          ///< The index of the other side.
  std::string_view public_key;
  std::string_view shared_curve;
};

/// CIRCL 1.6.5, dh/csidh.
inline constexpr Party circl_parties[]{
    {"c05df5d5c03245d0412e04be2b3edc5cd402205d030d3df3de5ecdb000e42cd4ec1e3c2533", 1,
     "9980625da3be2e20c319a5225997c034", "4c3a4f40628e33a3408ec594f87d62a1"},
    {"ccdeb1ec22e05ed35253b13fe2cc53232bd0db25bdb551b1b431b200ed3ecfb5fbfee3b002", 0,
     "f334bb5443fa69e14f77671dbdb424c6", "4c3a4f40628e33a3408ec594f87d62a1"},
    {"45ed50e5b400e352df2d2d24b51efc35e531f3edf1d23443203ce3bc1cd5ddf24b430001bb", 3,
     "e1bb8417b5e9d57f7a581617cb94d7ed", "bee75dda5b5716969cd25c53bdae7378"},
    {"f0103dfcd524f2e501e05112452d5c54d4e5ee51c44b0c25cfcde50c004f5f101c52fe21d2", 2,
     "2b21fb4c92899e7e7baaa2a757398400", "bee75dda5b5716969cd25c53bdae7378"},
    {"cf20cec50f142e5d04b0c40432f2324f0ee24bb2e4ec0e4c5f252b55ebdd45e20eef5e32be", 5,
     "f0359d5ceee337c13b9cac76b92738fb", "ccc7fc479cc6d449f3da717d552034d5"},
    {"b0dfbe351dd2fe5ece402f2b5fe52d5ee335013ebf21db0c3205c511b40c010ef22d0cfc12", 4,
     "97b1fcd132fb57cec601180d7361dacd", "ccc7fc479cc6d449f3da717d552034d5"},
    {"243e25b2452ef4e5f35f3ef4112ebbd0be014b042e40b502b13f3fed0c02e1553522f0323e", 7,
     "a20a938a879159e61a28b754379406ad", "58b8274e85d7e7e1bfae3a755e9f2ee2"},
    {"2c5cc40c044e21ed5dd4bfec032fd302f1d5fdec5e325f22ec5f5c450d55e2042beffd31f1", 6,
     "7033809fdfa0d0502e74196567b94c52", "58b8274e85d7e7e1bfae3a755e9f2ee2"},
};

/// secsidh, commit da4c8a3, CTIDH-4095.
inline constexpr Party secsidh_parties[]{
    {"0000000000000000000000000000ff00fe000000000000000102000000000000000100fe0000000000ff0000"
     "010000ff000000000000010100ff00ff0000000000ff0000000000fe0000ff00000100000000000100ff0000"
     "00000100000000000000ff00000100000000fe0000000000ffff00ff0000000000ff00000101000000000001"
     "0000fe00000000ff0000ffff00000100020000000000000001ff00000000000000010000000001000000ff00"
     "000000000000000002ff00000000ff000000ff00010000000000000000ff0001000100000000000101000001"
     "00010000000000000101000000000000ff0000ff000000000000ffff0000010000000000000000000000",
     1, "00d95e06983328b86ed9fb89cc602b65", "3ee9ff31f25f84e6daddd7f70c7c5b5e"},
    {"010000000000000000000000000000000100fe000000ff0000ffff0001000000000001010000000000000001"
     "fe0000000100fe00000000000000fe000001000000000001000000ff01000000000000000100ff0100000000"
     "ff0001000000ff0000000000000000fe000001000000000000ff00ff0000ff00000000ff00010001ff000000"
     "0000000100ff00000000ff0100000000000000ff0001ff000001000000ff000000ff010000000000ff010000"
     "0100000000000001000100000001ff000000000000010000000000000001ff01000001000100000000000000"
     "000000010000ff0000ff000000ff000000ff0000000000ff000000000001000000000000000000000000",
     2, "9014e1dd381e9843349df2e5b8b3ff08", "72bc1ac65953af1b49727571fa2bf951"},
    {"000000000000010000000001000000020000000000000000ff020000ff000001000000000000000000010001"
     "000000000000ff00000000ff01000000fe000000ff000000000002000000000000ff00ff0100000000000001"
     "000100000000010000000000000000ff0000ff0001000000000000010001ff0001000000ff00000000000000"
     "010000ff0000ffff0000010000000000000000ff0000ffffff0000ff00000100000001000000010000000000"
     "010100000000000000ff00010000000000ff0000000000ff00000000000000ff0200ff000000000001ff0000"
     "00000000fd00000000000000000000000001000000000100010000000100000000000000000000000000",
     0, "36a0142f2a714df2f0c36b78b4d47aa3", "61fb45b803f12535121d4771f79c117e"},
};

/// The digest of what secsidh returns to the first party: SHAKE256 of the shared curve.
inline constexpr std::string_view secsidh_first_hashed_secret = "4c49b305ebf6ab170b70e4cd11c4f661";

/// The first 16 bytes of SHA-256.
inline std::string digest(const auto& bytes) {
  return support::sha256({bytes.begin(), bytes.end()}).substr(0, 32);
}

/// Our public keys and shared curves for the parties, who repeat until they fill every lane.
template <class Nike>
struct OurAnswers {
  template <class Import>
  OurAnswers(std::span<const Party> all, Import import_secret) : parties(all) {
    std::vector<typename Nike::SecretKey> secrets;
    std::vector<typename Nike::PublicKey> partners;
    for (std::size_t i = 0; i < std::max(parties.size(), Nike::lanes); ++i)
      secrets.push_back(import_secret(support::unhex(party(i).secret_key)).value());
    public_keys = Nike::public_key_batch(secrets).value();
    while (partners.size() < secrets.size())
      partners.push_back(public_keys[party(partners.size()).partner]);
    shared = Nike::derive_batch(secrets, partners).value();
  }

  [[nodiscard]] const Party& party(std::size_t item) const {
    return parties[item % parties.size()];
  }

  void check_every_lane() const {
    for (std::size_t item = 0; item < std::max(parties.size(), Nike::lanes); ++item) {
      CAPTURE(item);
      CHECK(digest(public_keys.at(item).to_bytes()) == party(item).public_key);
      CHECK(digest(shared.at(item).to_bytes()) == party(item).shared_curve);
    }
  }

  std::span<const Party> parties;
  std::vector<typename Nike::PublicKey> public_keys;
  std::vector<typename Nike::SharedSecret> shared;
};

/// Checks that each party's digests are those of an exchange in the peer's file, whose field `raw`
/// has the shared curve.
inline void check_digests(std::span<const Party> parties, const std::string& file,
                          const std::string& raw) {
  const auto records = support::read_vectors(file);
  if (records.empty()) return;  // The case counts as skipped.
  for (const Party& party : parties) {
    int found = 0;
    for (const auto& record : records) {
      for (const auto& [own, other] :
           {std::pair<std::string, std::string>{"", "peer_"}, {"peer_", ""}}) {
        if (record.bytes(own + "sk") != support::unhex(party.secret_key) ||
            record.bytes(other + "sk") != support::unhex(parties[party.partner].secret_key)) {
          continue;
        }
        ++found;
        CHECK(digest(record.bytes(own + "pk")) == party.public_key);
        CHECK(digest(record.bytes(raw)) == party.shared_curve);
      }
    }
    CHECK(found == 1);
  }
}

}  // namespace test
