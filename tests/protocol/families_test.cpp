// The three families of curves over tiny primes, against counted points and the textbook's action.
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/pem.hpp>

#include <array>
#include <catch2/catch.hpp>
#include <optional>
#include <vector>

#include "support/hex.hpp"
#include "support/seeded_random.hpp"
#include "textbook_csidh.hpp"

using namespace isosimd;
using support::hex;

namespace {

using P659 = Prime<"659">;    // 2^2 * 3 * 5 * 11 - 1: all curves lie on the floor
using P839 = Prime<"839">;    // 2^3 * 3 * 5 * 7 - 1
using P1279 = Prime<"1279">;  // 2^8 * 5 - 1: the odd part alone proves nothing

template <class P, int Base>
struct Tiny {
  using Prime = P;
  static constexpr std::string_view name = "TINY";
  static constexpr int base_coefficient = Base;
  static constexpr int classic_bound = 3;
  static constexpr std::array batch_sizes{int{detail::SmallPrimes<P>::count}};
  static constexpr std::array batch_bounds{4};
};

template <class Set>
using Scalar = Fp<typename Set::Prime, Lanes<1>>;
/// Only one prime has lanes, which saves compile time.
template <class Set>
using Batch = Fp<typename Set::Prime, Lanes<std::same_as<typename Set::Prime, P839> ? 4 : 1>>;
template <class Set>
using CtidhOn = Ctidh<Set, Batch<Set>, Scalar<Set>>;
template <class Set>
using CsidhOn = Csidh<Set, Classic, Combined, Batch<Set>, Scalar<Set>>;
template <class Set>
using GroupOn = ClassGroup<Set, Batch<Set>, Scalar<Set>>;

using Floor = Tiny<P839, 0>;
using Surface = Tiny<P839, 6>;
using Twists = Tiny<P839, -6>;
using OtherSurface = Tiny<P839, 103>;
using Ordinary = Tiny<P839, 5>;

/// The family of each A, from its points alone. An ordinary or singular curve has none.
std::vector<std::optional<CurveFamily>> counted_families(std::uint64_t p) {
  std::vector<std::uint64_t> roots(p);
  for (std::uint64_t y = 0; y < p; ++y) ++roots[y * y % p];
  std::vector<std::optional<CurveFamily>> families(p);
  for (std::uint64_t a = 0; a < p; ++a) {
    const auto points_at = [&](std::uint64_t x) { return roots[((x + a) * x + 1) * x % p]; };
    std::uint64_t affine = 0;
    int of_order_two = 0;
    for (std::uint64_t x = 0; x < p; ++x) {
      affine += points_at(x);
      of_order_two += points_at(x) == 1 ? 1 : 0;
    }
    if (affine != p) continue;
    if (of_order_two == 1) families[a] = CurveFamily::floor;
    if (of_order_two == 3)
      families[a] = points_at(1) == 2 ? CurveFamily::surface : CurveFamily::surface_twists;
  }
  return families;
}

std::array<std::uint8_t, 2> plain(std::uint64_t a) {
  return {static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(a >> 8)};
}

template <class Key>
std::optional<Error> fault_of(const Result<Key>& result) {
  return result ? std::nullopt : std::optional(result.error());
}

template <class Set, class Key>
void check_action(std::span<const std::uint8_t> exponents, const Key& start, const Key& result) {
  CHECK(hex(result.to_bytes(Format::plain)) ==
        hex(test::textbook_action(Set::Prime::value, start.to_bytes(Format::plain), exponents)));
}

/// Acts on each curve with a key of its own, alone and in a batch.
template <class Set, class Nike>
void check_protocol(const std::vector<typename Nike::PublicKey>& curves) {
  support::SeededRandom random;
  std::vector<typename Nike::SecretKey> secrets;
  while (secrets.size() < curves.size())
    secrets.push_back(Nike::SecretKey::generate(random).value());
  const auto results = Nike::blind_batch(secrets, curves, random).value();
  for (std::size_t i = 0; i < curves.size(); ++i) {
    check_action<Set>(secrets[i].to_bytes(), curves[i], results[i]);
    CHECK(Nike::blind(secrets[i], curves[i], random).value() == results[i]);
  }
  check_action<Set>(secrets[0].to_bytes(), Nike::PublicKey::base(),
                    Nike::public_key(secrets[0], random).value());
}

template <class Set>
void check_class_group(const std::vector<typename GroupOn<Set>::PublicKey>& curves) {
  support::SeededRandom random;
  std::vector<typename GroupOn<Set>::Exponents> vectors(curves.size());
  for (auto& vector : vectors) {
    for (std::int32_t& exponent : vector) exponent = static_cast<std::int32_t>(random() % 9) - 4;
  }
  const auto results = GroupOn<Set>::act_batch_vartime(vectors, curves).value();
  for (std::size_t i = 0; i < curves.size(); ++i)
    check_action<Set>(support::Bytes(vectors[i].begin(), vectors[i].end()), curves[i], results[i]);
}

template <class Key>
concept HasTwist = requires(const Key& key) { key.twist(); };

}  // namespace

TEMPLATE_TEST_CASE("every A of a small prime is judged rightly, and acted on as in the textbook",
                   "", (Tiny<P659, 0>), (Tiny<P659, 6>), Floor, Surface, Twists, OtherSurface,
                   (Tiny<P1279, 0>), (Tiny<P1279, 6>), (Tiny<P1279, -6>)) {
  using P = typename TestType::Prime;
  using Key = typename CtidhOn<TestType>::PublicKey;
  constexpr std::uint64_t p = P::value[0];
  constexpr auto base = std::uint64_t{int{p} + TestType::base_coefficient} % p;
  const auto families = counted_families(p);
  CHECK(Key::base().to_bytes(Format::plain) == plain(base));
  REQUIRE(families[base] == Key::family);

  std::vector<typename Key::Bytes> all;
  while (all.size() < p + 8) all.push_back(plain(all.size()));
  const auto verdicts = CtidhOn<TestType>::validate_batch(all, Format::plain);
  const auto expected = [&](std::uint64_t a) -> std::optional<Error> {
    if (a >= p) return Error::not_canonical;
    if (a == 2 || a == p - 2) return Error::singular_curve;
    if (!families[a]) return Error::not_supersingular;
    if (families[a] != families[base]) return Error::wrong_family;
    return std::nullopt;
  };
  std::vector<Key> curves;
  for (std::uint64_t a = 0; a < all.size(); ++a) {
    CAPTURE(a);
    REQUIRE(fault_of(verdicts[a]) == expected(a));
    if constexpr (std::same_as<P, P839>)
      REQUIRE(fault_of(Key::from_bytes(all[a], Format::plain)) == expected(a));
    if (!verdicts[a]) continue;
    curves.push_back(*verdicts[a]);
    CHECK(detail::family_of_vartime<P>(static_cast<std::int64_t>(a)) == Key::family);
    CHECK(detail::family_of_vartime<P>(static_cast<std::int64_t>(a - p)) == Key::family);
    if constexpr (HasTwist<Key>) {
      CHECK(curves.back().twist() == verdicts[(p - a) % p].value());
    } else {
      CHECK(fault_of(verdicts[p - a]) == Error::wrong_family);
    }
  }
  REQUIRE(curves.size() > 10);

  check_protocol<TestType, CtidhOn<TestType>>(curves);
  check_protocol<TestType, CsidhOn<TestType>>(curves);
  check_class_group<TestType>(curves);
}

TEST_CASE("keys have one type for each prime and base curve") {
  using Key = CtidhOn<Surface>::PublicKey;
  STATIC_REQUIRE(std::same_as<Key, CsidhOn<Surface>::PublicKey>);
  STATIC_REQUIRE(std::same_as<Key, ClassGroup<Surface>::PublicKey>);
  STATIC_REQUIRE(std::same_as<CtidhOn<Floor>::PublicKey, ClassGroup<P839>::PublicKey>);
  STATIC_REQUIRE(!std::constructible_from<Key, CtidhOn<Floor>::PublicKey>);
  STATIC_REQUIRE(!std::constructible_from<Key, CtidhOn<Twists>::PublicKey>);
  STATIC_REQUIRE(!std::constructible_from<Key, CtidhOn<OtherSurface>::PublicKey>);
  STATIC_REQUIRE(!std::same_as<CtidhOn<Surface>::SharedSecret, CtidhOn<Floor>::SharedSecret>);
  STATIC_REQUIRE(!std::same_as<CtidhOn<Surface>::SecretKey, CtidhOn<Floor>::SecretKey>);
}

TEST_CASE("every call on an ordinary base curve fails with the cause") {
  using Nike = CtidhOn<Ordinary>;
  REQUIRE(!counted_families(839)[Ordinary::base_coefficient]);
  const std::vector secrets(2, Nike::SecretKey::generate().value());
  const auto base = Nike::PublicKey::base();
  CHECK(Nike::public_key(secrets[0]).error() == Error::ordinary_base);
  CHECK(Nike::derive_batch(secrets, base).error() == Error::ordinary_base);
  CHECK(Nike::PublicKey::from_bytes(plain(0)).error() == Error::ordinary_base);
  CHECK(Nike::validate_batch(std::vector(2, plain(0)))[1].error() == Error::ordinary_base);
  CHECK(Batcher<Nike>().public_key(secrets[0]).error() == Error::ordinary_base);
  CHECK(GroupOn<Ordinary>::act_vartime({1}, base, NormLimit{}).error() == Error::ordinary_base);
}

TEST_CASE("a batcher starts from its set's base curve, and validates for its family") {
  using Nike = CtidhOn<Surface>;
  Batcher<Nike> batcher;
  const auto secret = Nike::SecretKey::from_bytes(support::Bytes{1, 2, 255}).value();
  const auto key = batcher.public_key(secret).value();
  check_action<Surface>(secret.to_bytes(), Nike::PublicKey::base(), key);
  CHECK(batcher.validate(key.to_bytes()).value() == key);
  CHECK(batcher.validate(plain(0)).error() == Error::wrong_family);
}

TEST_CASE("PEM tells base curves apart, even if their sets share a name") {
  using Nike = CtidhOn<Surface>;
  const auto secret = Nike::SecretKey::generate().value();
  const auto key = Nike::public_key(secret).value();
  const std::string text = to_pem<Nike>(key) + std::string(to_pem<Nike>(secret).reveal());
  CHECK_THAT(text, Catch::StartsWith("-----BEGIN TINY(A=6) PUBLIC KEY-----\n"));
  CHECK(public_key_from_pem<Nike>(text).value() == key);
  CHECK(secret_key_from_pem<Nike>(text).value() == secret);

  const auto check_stranger = [&]<class Other>(const std::string& type) {
    CHECK(public_key_from_pem<Other>(text).error().cause == PemError::Cause::wrong_type);
    CHECK(secret_key_from_pem<Other>(text).error().cause == PemError::Cause::wrong_type);
    const std::string own = to_pem<Other>(Other::PublicKey::base());
    CHECK_THAT(own, Catch::StartsWith("-----BEGIN " + type + " PUBLIC KEY-----\n"));
    CHECK(public_key_from_pem<Nike>(own).error().cause == PemError::Cause::wrong_type);
    CHECK(public_key_from_pem<Other>(text + own).value() == Other::PublicKey::base());
  };
  check_stranger.operator()<CtidhOn<Floor>>("TINY");
  check_stranger.operator()<CtidhOn<Twists>>("TINY(A=-6)");
  check_stranger.operator()<CtidhOn<OtherSurface>>("TINY(A=103)");

  const std::string relabelled =
      "-----BEGIN TINY(A=6) PUBLIC KEY-----\nAAA=\n-----END TINY(A=6) PUBLIC KEY-----\n";
  CHECK(public_key_from_pem<Nike>(relabelled).error().key == Error::wrong_family);
}
