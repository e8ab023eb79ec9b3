// The surface at a real size: the set of Monero's draft, which examples/scan.cpp runs on lanes.
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "peer_answers.hpp"
#include "support/hex.hpp"
#include "support/vectors.hpp"

using namespace isosimd;

namespace {

struct Ctidh1021 {
  struct Prime : isosimd::Prime<
                     "0x1fd04e89171530f63bd415afc218e1e270e771eb8c5c1bac030657cffee69570"
                     "f10f756730bb071aa2154816408329ea26c7e2a90f45091485761db82af03257"
                     "c5e36d7cef41e26da2ddaaebc30ead34f502250b54f9f062a9cfe9bc6eb1d3f4"
                     "3d8f91faa5d1b523497188f200c11574142ed7966746e91b933240af49ca5f47"> {};
  static constexpr int base_coefficient = 6;
  static constexpr std::array batch_sizes{3, 4, 3, 4, 6, 5, 6, 6, 6,  8,
                                          7, 7, 6, 8, 8, 8, 5, 6, 13, 11};
  static constexpr std::array batch_bounds{3, 5, 5, 6, 6, 6, 6, 6, 6, 6,
                                           6, 6, 6, 6, 6, 6, 4, 6, 6, 4};
};

using Scalar = Fp<Ctidh1021::Prime, Lanes<1>>;
using Nike = Ctidh<Ctidh1021, Scalar, Scalar>;
using Bytes = Nike::PublicKey::Bytes;

/// The plain bytes of a number in hexadecimal.
Bytes coefficient(const std::string& digits) {
  auto bytes = support::unhex(std::string(2 * sizeof(Bytes) - digits.size(), '0') + digits);
  std::ranges::reverse(bytes);
  return support::to_array<sizeof(Bytes)>(bytes);
}

Result<Nike::PublicKey> validated(const Bytes& bytes) {
  return Nike::validate_batch({&bytes, 1}, Format::plain)[0];
}

}  // namespace

TEST_CASE("a key of 111 isogenies gives PARI/GP's curve on the surface") {
  // PARI/GP took each step with `ellisogeny`, and then found the Montgomery model on the surface.
  const auto secret = Nike::SecretKey::from_bytes(support::unhex(
      "000102ff02fe00fffffd01fd020001feff000101fefe0100010000fe00fe02000000fe02fe020100fe000100"
      "00020100ff01ff00feff000002ff0000fffe00fffe000100ff020200fe000301000000ff000201ff00010002"
      "000100020100000101ffff00fe0000fe01fffd00ff010000000000000100000101000000000100000100"));
  const auto key = Nike::public_key(secret.value()).value();
  Bytes bytes = key.to_bytes(Format::plain);
  CHECK(test::digest(bytes) == "27137562613cedba915bff2d12ff5fc2");
  CHECK(validated(bytes).value() == key);

  detail::negate_coefficient<Ctidh1021::Prime>(bytes);
  CHECK(validated(bytes).error() == Error::wrong_family);
  CHECK(validated({}).error() == Error::wrong_family);
  CHECK(validated({7}).error() == Error::not_supersingular);
}

TEST_CASE("CTIDH on the surface gives the answers of its vector file") {
  for (const auto& record : support::read_vectors("ctidh1021-surface.rsp")) {
    const auto secret = Nike::SecretKey::from_bytes(record.bytes("sk")).value();
    const auto peer = validated(coefficient(record.text("A_in"))).value();
    CHECK(Nike::public_key(secret)->to_bytes(Format::plain) == coefficient(record.text("A")));
    CHECK(Nike::blind(secret, peer)->to_bytes(Format::plain) == coefficient(record.text("A_out")));
  }
}
