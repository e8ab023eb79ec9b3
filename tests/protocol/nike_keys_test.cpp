// Secret keys of CSIDH and CTIDH: their spaces, sampling and encodings.
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <catch2/catch.hpp>
#include <cmath>
#include <map>
#include <set>

#include "nike_known_answers.hpp"
#include "support/hex.hpp"
#include "support/seeded_random.hpp"
#include "toy_sets.hpp"

using namespace isosimd;

namespace {

template <class Nike>
std::string seeded_digest() {
  Shake256 shake;
  shake.absorb(test::known_secret<Nike>().to_bytes());
  std::array<std::uint8_t, 12> digest{};
  shake.squeeze(digest);
  return support::hex(digest);
}

/// The verdict on a key that is `base` with some exponents changed.
template <class Nike>
bool accepts(typename Nike::SecretKey::Bytes base, const std::map<std::size_t, int>& changes) {
  for (const auto& [index, exponent] : changes) base[index] = static_cast<std::uint8_t>(exponent);
  const auto key = Nike::SecretKey::from_bytes(base);
  CHECK((key ? key->to_bytes() == base : key.error() == Error::outside_key_space));
  return key.has_value();
}

/// Checks that the first `length` exponents take `outcomes` values, evenly by a chi-squared test.
template <class Nike>
void check_uniform(std::size_t length, std::size_t outcomes) {
  support::SeededRandom random(5);
  constexpr double each = 60;
  std::map<std::string, int> counts;
  for (std::size_t i = 0; i < outcomes * std::size_t{60}; ++i) {
    const auto bytes = Nike::SecretKey::generate(random)->to_bytes();
    REQUIRE(Nike::SecretKey::from_bytes(bytes).has_value());
    ++counts[support::hex(std::span(bytes).first(length))];
  }
  double statistic = 0;
  for (const auto& [value, count] : counts) statistic += (count - each) * (count - each) / each;
  const auto freedom = static_cast<double>(outcomes - 1);
  CHECK(counts.size() == outcomes);
  CHECK(statistic < freedom + 4 * std::sqrt(2 * freedom));
}

}  // namespace

// The digests come from a separate program that follows docs/guides/formats.md. They must never
// change.
TEST_CASE("a seed gives the documented key") {
  CHECK(seeded_digest<Csidh<Csidh512, Oayt>>() == "3a6de757cc7993485ec917ef");
  CHECK(seeded_digest<Csidh<Csidh512, DummyFree>>() == "457b551cb646c98457812355");
  CHECK(seeded_digest<Csidh<Csidh512, Classic>>() == "dffc04375941a76bed7f8863");
  CHECK(seeded_digest<Ctidh<Ctidh511>>() == "2bb9bb5ede83afa43e6ba592");
  CHECK(seeded_digest<Ctidh<Ctidh512>>() == "818c57be03947e686bba1282");
  CHECK(seeded_digest<Ctidh<Ctidh1024>>() == "03f0d59d14de396ad74d4b42");
  CHECK(seeded_digest<Ctidh<Ctidh2048>>() == "b74bb85c66b71d4b44f3b8be");
}

TEST_CASE("keys are uniform") {
  check_uniform<Csidh<test::ToyCsidh, Oayt>>(2, 9 * 9);
  check_uniform<Csidh<test::ToyCsidh, DummyFree>>(2, 6 * 5);
  check_uniform<Ctidh<test::ToyCtidh>>(2, 25);
}

TEST_CASE("ranks and CTIDH vectors correspond one to one") {
  using Space = detail::CtidhKeySpace<test::ToyCtidh>;
  std::set<std::array<std::uint8_t, 4>> seen;
  for (std::uint64_t rank = 0; rank < Space::vectors[4][4]; ++rank) {
    std::array<std::uint8_t, 4> vector{};
    Space::unrank(vector, 4, rank);
    int sum = 0;
    for (const std::uint8_t byte : vector) sum += std::min<int>(byte, 256 - byte);
    REQUIRE(sum <= 4);
    seen.insert(vector);
  }
  CHECK(seen.size() == 321);
}

TEST_CASE("a key space ends exactly at its bounds") {
  using Plain = Csidh<Csidh512>;
  CHECK(accepts<Plain>({}, {{0, 5}, {11, -10}, {73, -1}}));
  CHECK(!accepts<Plain>({}, {{0, 6}}));
  CHECK(!accepts<Plain>({}, {{73, -2}}));
  CHECK(!accepts<Plain>({}, {{40, -128}}));

  using Free = Csidh<Csidh512, DummyFree>;
  CHECK(accepts<Free>(Csidh512::dummy_free_bounds, {{0, -13}, {1, 1}}));
  CHECK(!accepts<Free>(Csidh512::dummy_free_bounds, {{0, 12}}));
  CHECK(!accepts<Free>(Csidh512::dummy_free_bounds, {{0, 15}}));

  CHECK(accepts<Ctidh<Ctidh512>>({}, {{0, 4}, {1, -6}, {2, 14}}));
  CHECK(!accepts<Ctidh<Ctidh512>>({}, {{0, 5}, {1, -6}}));
  CHECK(!accepts<Ctidh<Ctidh512>>({}, {{0, -128}, {1, -128}}));
  CHECK(!accepts<Ctidh<Ctidh1024>>({}, {{129, 1}}));
  CHECK(Plain::SecretKey::from_bytes(support::Bytes(73)).error() == Error::wrong_length);
}

TEST_CASE("packed keys have the high nibble first") {
  using Key = Csidh<Csidh512, Classic>::SecretKey;
  support::Bytes packed(37);
  packed[0] = 0x5b;
  const Key key = Key::from_packed(packed).value();
  CHECK(support::hex(std::span<const std::uint8_t>(key.to_bytes()).first(3)) == "05fb00");
  CHECK(support::hex(key.to_packed()) == support::hex(packed));
  packed[36] = 0x08;
  CHECK(Key::from_packed(packed).error() == Error::outside_key_space);
  packed.pop_back();
  CHECK(Key::from_packed(packed).error() == Error::wrong_length);
}

TEST_CASE("key types do not depend on batching or layout") {
  using Other = Csidh<Csidh512, Oayt, ExtraDummy, Fp<P511, Lanes<1>, Radix<64>>>;
  STATIC_REQUIRE(std::is_same_v<Other::SecretKey, Csidh<Csidh512>::SecretKey>);
  STATIC_REQUIRE(std::is_same_v<Other::PublicKey, Csidh<Csidh512>::PublicKey>);
  STATIC_REQUIRE(!std::is_same_v<Ctidh<Ctidh511>::SecretKey, Ctidh<Ctidh512>::SecretKey>);
}
