// Primes 2^k * (distinct odd primes) - 1, against the textbook's action.
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <array>
#include <catch2/catch.hpp>
#include <vector>

#include "support/hex.hpp"
#include "support/seeded_random.hpp"
#include "textbook_csidh.hpp"

using namespace isosimd;
using support::hex;

namespace {

template <class P, int Primes>
struct TinySet {
  using Prime = P;
  static constexpr int classic_bound = 3;
  static constexpr std::array batch_sizes{Primes};
  static constexpr std::array batch_bounds{4};
};

using TwoSquared = TinySet<Prime<"659">, 3>;   // 2^2 * 3 * 5 * 11 - 1
using TwoCubed = TinySet<Prime<"839">, 3>;     // 2^3 * 3 * 5 * 7 - 1
using TwoToFive = TinySet<Prime<"3359">, 3>;   // 2^5 * 3 * 5 * 7 - 1
using MostlyTwos = TinySet<Prime<"1279">, 1>;  // 2^8 * 5 - 1: the odd part alone proves nothing

/// Enough doublings for them to run on a normalised curve.
struct ManyTwos {
  using Prime = isosimd::Prime<"0x1db2cf5fffffffffffffffff">;  // 2^69 * 3 * ... * 13 * 17 * 61 - 1
  static constexpr std::array batch_sizes{2, 2, 3};
  static constexpr std::array batch_bounds{3, 2, 2};
};

/// The curves with p + 1 points of which one alone has order 2.
std::vector<bool> on_the_floor(std::uint64_t p) {
  std::vector<int> roots(p);
  for (std::uint64_t y = 0; y < p; ++y) ++roots[y * y % p];
  std::vector<bool> verdicts(p);
  for (std::uint64_t a = 0; a < p; ++a) {
    std::uint64_t affine = 0;
    int of_order_two = 0;
    for (std::uint64_t x = 0; x < p; ++x) {
      const std::uint64_t value = ((x + a) * x + 1) * x % p;
      affine += static_cast<std::uint64_t>(roots[value]);
      of_order_two += value == 0 ? 1 : 0;
    }
    verdicts[a] = affine == p && of_order_two == 1;
  }
  return verdicts;
}

}  // namespace

TEMPLATE_TEST_CASE("every A of a small prime is judged rightly, and acted on as in the textbook",
                   "", TwoSquared, TwoCubed, TwoToFive, MostlyTwos) {
  using P = typename TestType::Prime;
  using Scalar = Fp<P, Lanes<1>>;
  using Nike = Ctidh<TestType, Scalar, Scalar>;
  std::vector<typename Nike::PublicKey::Bytes> all(P::value[0]);
  for (std::size_t a = 0; a < all.size(); ++a) detail::words_to_bytes(all[a], detail::Words<1>{a});

  const auto expected = on_the_floor(P::value[0]);
  const auto verdicts = Nike::validate_batch(all, Format::plain);
  std::vector<typename Nike::PublicKey> curves;
  for (std::size_t a = 0; a < all.size(); ++a) {
    CAPTURE(a);
    REQUIRE(verdicts[a].has_value() == expected[a]);
    if (verdicts[a]) curves.push_back(*verdicts[a]);
  }
  REQUIRE(curves.size() > 10);

  const auto check = [&]<class Protocol>() {
    support::SeededRandom random;
    for (const auto& curve : curves) {
      const auto secret = Protocol::SecretKey::generate(random).value();
      CHECK(hex(Protocol::blind(secret, curve, random)->to_bytes(Format::plain)) ==
            hex(test::textbook_action(P::value, curve.to_bytes(Format::plain), secret.to_bytes())));
    }
  };
  check.template operator()<Nike>();
  check.template operator()<Csidh<TestType, Classic, Combined, Scalar, Scalar>>();
}

TEST_CASE("many doublings give the textbook's curve, in turn and side by side") {
  using P = ManyTwos::Prime;
  using Nike = Ctidh<ManyTwos, Fp<P, Lanes<4>>, Fp<P, Lanes<4>>>;
  static_assert(detail::low_ones<P> >= detail::many_doublings);
  support::SeededRandom random;
  std::vector<Nike::SecretKey> secrets;
  while (secrets.size() < 5) secrets.push_back(Nike::SecretKey::generate(random).value());
  const auto start = Nike::public_key(secrets[4], random).value();
  const auto results = Nike::blind_batch(secrets, start, random).value();
  std::vector<Nike::PublicKey::Bytes> sent;
  for (std::size_t i = 0; i < secrets.size(); ++i) {
    CHECK(
        hex(results[i].to_bytes(Format::plain)) ==
        hex(test::textbook_action(P::value, start.to_bytes(Format::plain), secrets[i].to_bytes())));
    sent.push_back(results[i].to_bytes());
  }
  sent[1][0] ^= 1;
  const auto verdicts = Nike::validate_batch(sent);
  for (std::size_t i = 0; i < sent.size(); ++i) CHECK(verdicts[i].has_value() == (i != 1));
}
