// The interface of CSIDH and CTIDH on toy parameter sets, against the textbook action.
#include <isosimd/field/fp2.hpp>

#include <catch2/catch.hpp>

#include "instances/toy_nike.hpp"
#include "support/hex.hpp"
#include "support/seeded_random.hpp"
#include "textbook_csidh.hpp"

using namespace isosimd;
using support::hex;
using test::CsidhOnToy;
using test::CtidhOnToy;
using test::ToyCtidh;
using test::ToyPrime;

namespace {

using Scalar = Fp<ToyPrime, Lanes<1>, Radix<64>>;

template <class Nike>
std::vector<typename Nike::SecretKey> secret_keys(std::size_t count,
                                                  support::SeededRandom& random) {
  std::vector<typename Nike::SecretKey> keys;
  keys.reserve(count);
  for (std::size_t i = 0; i < count; ++i) keys.push_back(Nike::SecretKey::generate(random).value());
  return keys;
}

std::string textbook(const auto& secret, const auto& curve) {
  return hex(
      test::textbook_action(ToyPrime::value, curve.to_bytes(Format::plain), secret.to_bytes()));
}

bool failing_source(std::span<std::uint8_t> /*bytes*/) { return false; }

}  // namespace

TEMPLATE_TEST_CASE("every style and method gives the textbook's curve", "[toy]",
                   (CsidhOnToy<Oayt, Combined>), (CsidhOnToy<Oayt, ExtraDummy>),
                   (CsidhOnToy<Classic, ExtraInfinity>), (CsidhOnToy<DummyFree, Combined>),
                   (CsidhOnToy<DummyFree, ExtraDummy>), (CsidhOnToy<DummyFree, ExtraInfinity>),
                   CtidhOnToy, (Ctidh<ToyCtidh, Scalar, Scalar>)) {
  using Nike = TestType;
  support::SeededRandom random(7);
  const auto secrets = secret_keys<Nike>(21, random);
  const auto publics = Nike::public_key_batch(secrets, random).value();
  CHECK(hex(publics[1].to_bytes(Format::plain)) == textbook(secrets[1], Nike::PublicKey::base()));

  const auto shared = Nike::derive_batch(secrets, publics[1], random).value();
  CHECK(hex(shared[2].to_bytes(Format::plain)) == textbook(secrets[2], publics[1]));
  CHECK(Nike::derive_batch(secrets[1], publics, random).value() == shared);
  for (std::size_t i = 0; i < secrets.size(); ++i) {
    CHECK(Nike::public_key(secrets[i], random).value() == publics[i]);
    CHECK(Nike::derive(secrets[1], publics[i], random).value() == shared[i]);
  }
}

TEMPLATE_TEST_CASE("batches of any length and shape agree with single calls", "[toy]",
                   (CsidhOnToy<Oayt, Combined>), CtidhOnToy) {
  using Nike = TestType;
  support::SeededRandom random(8);
  const auto secrets = secret_keys<Nike>(2 * Nike::lanes + 1, random);
  const auto publics = Nike::public_key_batch(secrets, Threads{0}).value();
  std::vector<typename Nike::PublicKey> blinded;
  for (std::size_t length = 0; length <= secrets.size(); ++length) {
    const auto some = std::span(secrets).first(length);
    const auto keys = std::span(publics).first(length);
    CHECK(Nike::blind_batch(some, keys, random, Threads{2}).value() == blinded);
    if (length < secrets.size())
      blinded.push_back(Nike::blind(secrets[length], publics[length]).value());
  }
  CHECK(Nike::derive(secrets[0], publics[0])->to_bytes() == blinded[0].to_bytes());

  CHECK(Nike::derive_batch(secrets, std::span(publics).first(1)).error() == Error::length_mismatch);
  CHECK(Nike::derive_batch({}, publics).error() == Error::length_mismatch);
  CHECK(Nike::SecretKey::generate(failing_source).error() == Error::random_source_failed);
  CHECK(Nike::public_key(secrets[0], failing_source).error() == Error::random_source_failed);
  CHECK(Nike::derive_batch(secrets, publics, failing_source).error() ==
        Error::random_source_failed);
}

TEST_CASE("the rest of a batch takes single calls, or a group with idle lanes", "[toy]") {
  using Wide = Fp<ToyPrime, Lanes<8>, Radix<52>>;
  STATIC_REQUIRE(detail::single_items<Wide>(8) == 0);
  STATIC_REQUIRE(detail::single_items<Wide>(12) == 4);
  STATIC_REQUIRE(detail::single_items<Wide>(13) == 0);
  STATIC_REQUIRE(detail::single_items<Fp2<Wide>>(13) == 5);

  using Nike = Ctidh<ToyCtidh, Wide, Scalar>;
  support::SeededRandom random(9);
  const auto secrets = secret_keys<Nike>(GENERATE(12U, 13U), random);
  const auto publics = Nike::public_key_batch(secrets, random).value();
  for (std::size_t i = 0; i < secrets.size(); ++i)
    CHECK(Nike::public_key(secrets[i], random).value() == publics[i]);
}

TEST_CASE("each bad public key has its own error, and disturbs no other", "[toy]") {
  using Nike = CtidhOnToy;
  using Key = Nike::PublicKey;
  const auto plain = [](std::uint64_t small, bool below_p = false) {
    auto value = below_p ? ToyPrime::value : detail::Words<2>{};
    (below_p ? detail::subtract_words<2> : detail::add_words<2>)(value, {small});
    Key::Bytes bytes{};
    detail::words_to_bytes(bytes, value);
    return bytes;
  };
  const std::vector<std::pair<Key::Bytes, std::optional<Error>>> cases{
      {plain(0), {}},
      {plain(2), Error::singular_curve},
      {plain(6), {}},
      {plain(0, true), Error::not_canonical},
      {plain(1), Error::not_supersingular},
      {plain(6, true), {}},
      {plain(2, true), Error::singular_curve},
      {plain(1, true), Error::not_supersingular},
      {plain(5), Error::not_supersingular}};
  std::vector<Key::Bytes> bytes;
  bytes.reserve(cases.size());
  for (const auto& [key, error] : cases) bytes.push_back(key);

  const auto results = Nike::validate_batch(bytes, Format::plain);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    for (const auto& result : {results[i], Key::from_bytes(bytes[i], Format::plain)}) {
      REQUIRE(result.has_value() == !cases[i].second);
      if (result) {
        CHECK(result->to_bytes(Format::plain) == bytes[i]);
        CHECK(Key::from_bytes(result->to_bytes()).value() == *result);
      } else {
        CHECK(result.error() == cases[i].second);
      }
    }
  }
  CHECK(Key::from_bytes(std::span(bytes[0]).subspan(1)).error() == Error::wrong_length);
}
