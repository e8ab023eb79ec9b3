// A prime 2^k * (distinct odd primes) - 1 with a large k, against the textbook's action.
#include <isosimd/protocol/ctidh.hpp>

#include <array>
#include <catch2/catch.hpp>
#include <vector>

#include "support/hex.hpp"
#include "support/seeded_random.hpp"
#include "textbook_csidh.hpp"
#include "toy_sets.hpp"

using namespace isosimd;
using support::hex;

namespace {

template <int Base>
struct ManyTwos {
  using Prime = test::ManyTwosPrime;
  static constexpr int base_coefficient = Base;
  static constexpr std::array batch_sizes{2, 2, 3};
  static constexpr std::array batch_bounds{3, 2, 2};
};

}  // namespace

TEMPLATE_TEST_CASE("many doublings give the textbook's curve, in turn and side by side", "",
                   ManyTwos<0>, ManyTwos<6>) {
  using P = test::ManyTwosPrime;
  using Nike = Ctidh<TestType, Fp<P, Lanes<4>>, Fp<P, Lanes<4>>>;
  static_assert(detail::low_ones<P> >= detail::many_doublings);
  support::SeededRandom random;
  std::vector<typename Nike::SecretKey> secrets;
  while (secrets.size() < 5) secrets.push_back(Nike::SecretKey::generate(random).value());
  const auto start = Nike::public_key(secrets[4], random).value();
  const auto results = Nike::blind_batch(secrets, start, random).value();
  std::vector<typename Nike::PublicKey::Bytes> sent;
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
