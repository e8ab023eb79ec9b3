// No logger or test framework prints a secret unasked.
#include <isosimd/core/encoding.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/sike.hpp>

#include <fmt/ostream.h>
#include <fmt/ranges.h>
#include <gtest/gtest-printers.h>

#include <catch2/catch.hpp>
#include <optional>
#include <string>
#include <vector>

#include "protocol/sike/toy.hpp"
#include "protocol/toy_sets.hpp"

using namespace isosimd;

namespace {

template <class Secret>
void check_hidden(const Secret& secret) {
  CHECK(testing::PrintToString(secret) == "<secret>");
  CHECK(testing::PrintToString(std::vector{secret}) == "{ <secret> }");
  CHECK(testing::PrintToString(std::optional{secret}) == "(<secret>)");
  CHECK(Catch::Detail::stringify(secret) == "<secret>");
  CHECK(fmt::format("{}", fmt::streamed(secret)) == "<secret>");
  STATIC_REQUIRE_FALSE(fmt::is_formattable<Secret>::value);
}

template <class Secret>
void check_hidden_with_bytes(const Secret& secret) {
  check_hidden(secret);
  check_hidden(secret.to_bytes());
  CHECK(testing::PrintToString(to_hex(secret.to_bytes())) == "<secret>");
}

}  // namespace

TEST_CASE("GoogleTest, Catch2 and {fmt} print no secret") {
  STATIC_REQUIRE(fmt::is_formattable<std::array<std::uint8_t, 4>>::value);

  using F = Fp<test::ToyPrime, Lanes<1>>;
  using Nike = Ctidh<test::ToyCtidh, F, F>;
  const auto key = Nike::SecretKey::generate();
  check_hidden_with_bytes(*key);
  check_hidden_with_bytes(Nike::derive(*key, Nike::PublicKey::base()).value());
  CHECK(testing::PrintToString(key) == "<a value>");

  using Kem = insecure::Sike<test::ToySike, LowLatency, Fp<test::ToySike::Prime, Lanes<1>>>;
  const auto pair = Kem::generate().value();
  const auto sent = Kem::encapsulate(pair.public_key).value();
  check_hidden_with_bytes(pair.secret_key);
  check_hidden_with_bytes(sent.shared_secret);
  CHECK(testing::PrintToString(pair) == "<secret>");
  CHECK(testing::PrintToString(sent) == "<secret>");
}
