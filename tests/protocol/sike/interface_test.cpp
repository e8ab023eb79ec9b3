// SIKE's interface, batches and checks, on a toy parameter set.
#include <isosimd/curve/small_isogeny.hpp>
#include <isosimd/protocol/sike.hpp>

#include <algorithm>
#include <catch2/catch.hpp>
#include <set>
#include <support/hex.hpp>
#include <support/seeded_random.hpp>

#include "protocol/instances/toy_sike.hpp"

using namespace isosimd;
using support::SeededRandom;
using test::ToySike;

namespace {

using P = ToySike::Prime;
using Scalar = test::ScalarSike;
using Batched = test::BatchedSike;
// Eight lanes bring in two ladders at once, and every lane layout and width.
using Spread = test::SikeOnToy<LowLatency, Lanes<8>, Radix<28>>;
using PublicKey = Scalar::PublicKey;
using SecretKey = Scalar::SecretKey;
using Ciphertext = Scalar::Ciphertext;

static_assert(std::same_as<Batched::SecretKey, Spread::SecretKey>);
static_assert(!std::default_initializable<PublicKey> && !std::default_initializable<SecretKey> &&
              !std::default_initializable<Ciphertext>);

constexpr std::size_t coordinate_size = 8;

Scalar::KeyPair some_pair() { return Scalar::generate(SeededRandom(1)).value(); }

Scalar::Encapsulation some_encapsulation() {
  return Scalar::encapsulate(some_pair().public_key, SeededRandom(2)).value();
}

std::string rejection_secret(const SecretKey& key, const Ciphertext& ciphertext) {
  Shake256 shake;
  const auto bytes = key.to_bytes();
  shake.absorb(std::span(bytes).first(ToySike::secret_size));
  shake.absorb(ciphertext.to_bytes());
  support::Bytes secret(ToySike::secret_size);
  shake.squeeze(secret);
  return support::hex(secret);
}

template <class Bytes>
Bytes with_prime_at(Bytes bytes, std::size_t offset) {
  detail::words_to_bytes(std::span(bytes).subspan(offset, coordinate_size), P::value);
  return bytes;
}

template <class Key>
void check_bytes(const Key& key) {
  const auto bytes = key.to_bytes();
  CHECK(Key::from_bytes(bytes).value() == key);
  support::Bytes longer(bytes.begin(), bytes.end());
  longer.push_back(0);
  for (const std::size_t size : {std::size_t{0}, bytes.size() - 1, bytes.size() + 1}) {
    CHECK(Key::from_bytes(std::span(longer).first(size)).error() == Error::wrong_length);
  }
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    auto flipped = bytes;
    flipped[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    const auto other = Key::from_bytes(flipped);
    CHECK((!other || *other != key));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("a SIKE batch of any length equals single calls", "[sike]", Batched, Spread) {
  const std::size_t count = GENERATE(range(std::size_t{0}, 2 * TestType::lanes + 2));
  const Threads threads{static_cast<unsigned>(count % 3)};
  SeededRandom random(count);
  SeededRandom same(count);

  std::vector<PublicKey> public_keys;
  std::vector<SecretKey> secret_keys;
  for (const auto& pair : TestType::generate_batch(count, random, threads).value()) {
    const auto expected = Scalar::generate(same).value();
    CHECK(public_keys.emplace_back(pair.public_key) == expected.public_key);
    CHECK(secret_keys.emplace_back(pair.secret_key) == expected.secret_key);
  }
  const auto sent = TestType::encapsulate_batch(public_keys, random, threads).value();
  REQUIRE(sent.size() == count);
  std::vector<Ciphertext> ciphertexts;
  for (std::size_t i = 0; i < count; ++i) {
    const auto expected = Scalar::encapsulate(public_keys.at(i), same).value();
    CHECK(ciphertexts.emplace_back(sent[i].ciphertext) == expected.ciphertext);
    CHECK(sent[i].shared_secret == expected.shared_secret);
  }
  const auto received = TestType::decapsulate_batch(secret_keys, ciphertexts, threads).value();
  for (std::size_t i = 0; i < count; ++i) CHECK(received.at(i) == sent[i].shared_secret);
}

TEMPLATE_TEST_CASE("a bad ciphertext is rejected in its own lane alone", "[sike]", Batched,
                   Spread) {
  const SecretKey key = some_pair().secret_key;
  const auto honest = some_encapsulation();
  std::vector<Ciphertext::Bytes> bad(5, honest.ciphertext.to_bytes());
  bad[0].fill(0);
  bad[1].fill(0xff);
  bad[2].front() ^= 1;
  bad[3].back() ^= 1;
  bad[4] = with_prime_at(bad[4], coordinate_size);
  const auto other_key = Scalar::generate(SeededRandom(3))->public_key;
  bad.push_back(Scalar::encapsulate(other_key, SeededRandom(4))->ciphertext.to_bytes());

  for (const auto& bytes : bad) {
    for (std::size_t lane = 0; lane < TestType::lanes; ++lane) {
      std::vector<Ciphertext> batch(TestType::lanes, honest.ciphertext);
      batch[lane] = Ciphertext::from_bytes(bytes).value();
      const auto secrets = TestType::decapsulate_batch(key, batch).value();
      for (std::size_t i = 0; i < batch.size(); ++i) {
        CHECK(support::hex(secrets[i].to_bytes()) ==
              (i == lane ? rejection_secret(key, batch[i])
                         : support::hex(honest.shared_secret.to_bytes())));
      }
    }
  }
}

TEMPLATE_TEST_CASE("other points that decrypt to the same message are rejected", "[sike]", Batched,
                   Spread) {
  using S = Scalar::Field;
  // With the scalar 0 the kernel is P, so any Q and P - Q on the same curve give the same message.
  const auto zeros = [](std::span<std::uint8_t> bytes) {
    std::ranges::fill(bytes, 0);
    return true;
  };
  const auto pair = Scalar::generate(zeros).value();
  const auto honest = Scalar::encapsulate(pair.public_key, SeededRandom(2)).value();
  const auto sent = honest.ciphertext.to_bytes();
  REQUIRE(TestType::decapsulate(pair.secret_key, honest.ciphertext) == honest.shared_secret);

  Basis<S> basis;
  detail::sike::decode(basis, {sent});
  const auto p_plus = [&](const S& x, const S& difference) -> S {
    const auto sum =
        differential_sum<S>({basis.p, S::one()}, {x, S::one()}, {difference, S::one()});
    return sum.x * inverse(sum.z);
  };
  // Q alone becomes 2P - Q, or P - Q alone becomes P + Q.
  const std::array replacements{p_plus(basis.difference, basis.q),
                                p_plus(basis.q, basis.difference)};
  for (std::size_t point = 1; point < 3; ++point) {
    CAPTURE(point);
    auto bytes = sent;
    std::ranges::copy(replacements[point - 1].lane(0), &bytes[2 * coordinate_size * point]);
    const auto forged = Ciphertext::from_bytes(bytes).value();
    CHECK(support::hex(TestType::decapsulate(pair.secret_key, forged).to_bytes()) ==
          rejection_secret(pair.secret_key, forged));
  }
}

TEMPLATE_TEST_CASE("every variant answers a false public key alike", "[sike]", Batched, Spread) {
  auto bytes = some_pair().public_key.to_bytes();
  bytes[0] ^= 1;
  const std::vector<PublicKey> keys{PublicKey::from_bytes(bytes).value(),
                                    PublicKey::from_bytes(PublicKey::Bytes{}).value(),
                                    some_pair().public_key};
  const auto sent = TestType::encapsulate_batch(keys, SeededRandom(5)).value();
  const auto expected = Scalar::encapsulate_batch(keys, SeededRandom(5)).value();
  for (std::size_t i = 0; i < keys.size(); ++i) CHECK(sent[i].ciphertext == expected[i].ciphertext);
}

TEMPLATE_TEST_CASE("the point checks replace exactly the bad lanes", "[sike]", Batched, Spread) {
  using F = typename TestType::Field;
  using S = Scalar::Field;
  using detail::sike::encoded_basis;
  const auto encoded = [](const Basis<S>& basis) {
    support::Bytes bytes;
    for (const S& x : {basis.p, basis.q, basis.difference})
      std::ranges::copy(x.lane(0), std::back_inserter(bytes));
    return bytes;
  };
  const auto honest = some_encapsulation().ciphertext.to_bytes();
  Basis<S> good;
  detail::sike::decode(good, {honest});
  const S a = good.coefficient();
  const auto curve = Curve<S>::from_coefficient(a);
  const auto affine = [](const Point<S>& point) -> S { return point.x * inverse(point.z); };
  const auto p_plus = [&](std::uint8_t k) {
    return affine(three_point_ladder(good, a, {{{&k, 1}}}, 8));
  };
  const S three_q = affine(tripled(Point<S>{good.q, S::one()}, curve));
  const S two_p = affine(doubled(Point<S>{good.p, S::one()}, curve));

  const std::vector<std::pair<bool, support::Bytes>> cases{
      {true, encoded({p_plus(3), good.q, p_plus(2)})},
      {true, encoded({-good.p, -good.q, -good.difference})},
      {false, encoded({p_plus(3), three_q, good.p})},       // Q's order is too small
      {false, encoded({three_q, p_plus(3), good.p})},       // P's order is too small
      {false, encoded({two_p, good.p, good.p})},            // dependent
      {false, encoded({p_plus(3), good.p, three_q})},       // dependent only modulo 3
      {false, encoded({good.p, good.q, S::zero()})},        // no curve
      {false, encoded({good.p, good.q, good.p + good.q})},  // another curve
      {false, {encoded_basis<ToySike, 2>.begin(), encoded_basis<ToySike, 2>.end()}},
      {false, with_prime_at(encoded(good), 0)}};

  Basis<S> fallback;
  detail::sike::load_basis<ToySike, 3>(fallback);
  for (std::size_t i = 0; i < cases.size() * F::lanes; ++i) {
    const auto& [passes, bytes] = cases[i / F::lanes];
    const std::size_t position = i % F::lanes;
    CAPTURE(i / F::lanes, position);
    detail::sike::Inputs<F::lanes> inputs;
    inputs.fill(honest);
    inputs[position] = bytes;
    Basis<F> basis;
    F coefficient;
    const auto valid =
        declassify(detail::sike::checked_basis<ToySike, LowLatency>(basis, coefficient, inputs));
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      CHECK(valid[lane] == (passes || lane != position));
      const Basis<S> kept{S::broadcast(basis.p, lane), S::broadcast(basis.q, lane),
                          S::broadcast(basis.difference, lane)};
      CHECK(encoded(kept) == (lane != position ? encoded(good)
                              : passes         ? bytes
                                               : encoded(fallback)));
      CHECK(coefficient.lane(lane) == kept.coefficient().lane(0));
    }
  }
}

TEST_CASE("with an odd e2, A + 2 and A - 2 must both be squares", "[sike]") {
  using F = Scalar::Field;
  std::set<std::pair<bool, bool>> seen;
  for (std::uint8_t byte = 1; byte < 32; ++byte) {
    PublicKey::Bytes bytes = detail::sike::encoded_basis<ToySike, 3>;
    bytes[0] ^= byte;
    Basis<F> basis;
    F a;
    const auto valid = detail::sike::decode_ciphertexts<ToySike>(basis, a, {bytes});
    const auto has_root = [](const F& x) { return declassify(equal(square(sqrt(x)), x)).all(); };
    const std::pair roots(has_root(a + F::from_integer(2)), has_root(a - F::from_integer(2)));
    CHECK(declassify(valid).all() == (roots.first && roots.second));
    seen.insert(roots);
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("SIKE's values keep their bytes, and refuse wrong ones", "[sike]") {
  const auto pair = some_pair();
  check_bytes(pair.public_key);
  check_bytes(pair.secret_key);
  check_bytes(some_encapsulation().ciphertext);

  const auto secret = pair.secret_key.to_bytes();
  const std::size_t public_part = secret.size() - 6 * coordinate_size;
  for (std::size_t offset = 0; offset < 6 * coordinate_size; offset += coordinate_size) {
    CHECK(PublicKey::from_bytes(with_prime_at(pair.public_key.to_bytes(), offset)).error() ==
          Error::not_canonical);
    CHECK(SecretKey::from_bytes(with_prime_at(secret, public_part + offset)).error() ==
          Error::not_canonical);
  }
  auto too_long = secret;
  too_long[public_part - 1] |= 0x40;
  CHECK(SecretKey::from_bytes(too_long).error() == Error::outside_key_space);
  CHECK(Batched::decapsulate_batch({&pair.secret_key, 1}, {}).error() == Error::length_mismatch);
}

TEST_CASE("SIKE reports a random source that fails, and copes with a constant one", "[sike]") {
  const auto failing_at = [](int call) {
    return [call](std::span<std::uint8_t>) mutable { return call-- != 0; };
  };
  const std::vector<PublicKey> keys(4, some_pair().public_key);
  for (int call = 0; call < 4; ++call) {
    CHECK(Batched::generate_batch(2, failing_at(call)).error() == Error::random_source_failed);
    CHECK(Batched::encapsulate_batch(keys, failing_at(call)).error() ==
          Error::random_source_failed);
  }
  CHECK(Spread::generate(failing_at(1)).error() == Error::random_source_failed);
  CHECK(Spread::encapsulate(keys[0], failing_at(0)).error() == Error::random_source_failed);

  for (const int byte : {0, 0xff}) {
    const auto constant = [&](std::span<std::uint8_t> bytes) {
      std::ranges::fill(bytes, static_cast<std::uint8_t>(byte));
      return true;
    };
    const auto pair = Batched::generate(constant).value();
    const auto sent = Spread::encapsulate(pair.public_key, constant).value();
    CHECK(Batched::decapsulate(pair.secret_key, sent.ciphertext) == sent.shared_secret);
  }
}

TEST_CASE("SIKE's batches take threads without a random source", "[sike]") {
  const auto pairs = Batched::generate_batch(5, Threads{2}).value();
  CHECK(pairs[0].public_key != pairs[4].public_key);
  const auto sent = Batched::encapsulate_batch({&pairs[4].public_key, 1}, Threads{2}).value();
  CHECK(Spread::decapsulate(pairs[4].secret_key, sent[0].ciphertext) == sent[0].shared_secret);
}
