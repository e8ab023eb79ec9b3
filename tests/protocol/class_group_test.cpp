// The action with public exponents, against the textbook's.
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdint>
#include <vector>

#include "support/child.hpp"
#include "support/hex.hpp"
#include "support/seeded_random.hpp"
#include "textbook_csidh.hpp"
#include "toy_sets.hpp"

using namespace isosimd;
using support::hex;
using test::ToyPrime;

namespace {

using Batch = Fp<ToyPrime, Lanes<4>>;
using Scalar = Fp<ToyPrime, Lanes<1>>;
using Group = ClassGroup<ToyPrime, Batch, Scalar>;
using Key = Group::PublicKey;

/// Most exponents of a sparse vector are zero, so that lanes share steps on different primes.
std::vector<Group::Exponents> random_vectors(std::size_t count) {
  support::SeededRandom random;
  std::vector<Group::Exponents> vectors(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::int32_t& exponent : vectors[i])
      exponent = i % 2 == 0 || random() % 4 == 0 ? static_cast<std::int32_t>(random() % 7) - 3 : 0;
  }
  return vectors;
}

std::string textbook(const Group::Exponents& exponents, const Key& key) {
  const std::vector<std::uint8_t> bytes(exponents.begin(), exponents.end());
  return hex(test::textbook_action(ToyPrime::value, key.to_bytes(Format::plain), bytes));
}

struct Counter : detail::Unobserved {
  static inline std::vector<std::size_t> steps;

  template <std::size_t N>
  static void step(std::size_t prime, const Mask<N>& /*finite*/, const std::bitset<N>& /*advances*/,
                   const detail::Decision<N>& /*decision*/) {
    steps.push_back(prime);
  }
};

}  // namespace

TEST_CASE("public exponents give the textbook's curve, in the order of the input") {
  CHECK(Group::primes.front() == 3);
  CHECK(Group::primes.back() == 317);
  const auto vectors = random_vectors(15);
  const auto first = Group::act_batch_vartime(vectors, Key::base(), Threads{2});
  const auto second = Group::act_batch_vartime(vectors, first).value();
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    CHECK(Group::act_vartime(vectors[i], Key::base()) == first[i]);
    CHECK(Group::act_vartime(vectors[i], first[i]) == second[i]);
  }
  for (const std::size_t i : {0U, 1U, 13U})
    CHECK(hex(second[i].to_bytes(Format::plain)) == textbook(vectors[i], first[i]));
}

TEST_CASE("exponents may be zero, or beyond a byte") {
  const Key start = Group::act_vartime({1, -2}, Key::base());
  CHECK(Group::act_vartime({}, start) == start);
  CHECK(Group::act_batch_vartime(std::vector<Group::Exponents>(5), start) == std::vector(5, start));
  CHECK(Group::act_batch_vartime({}, start).empty());

  Key stepwise = start;
  for (int i = 0; i < 3; ++i) stepwise = Group::act_vartime({100, 0, -90}, stepwise);
  CHECK(Group::act_vartime({300, 0, -270}, start) == stepwise);
  CHECK(Group::act_vartime({-300, 0, 270}, stepwise) == start);
}

TEST_CASE("a vector past the limit on its norm is refused") {
  const Key base = Key::base();
  CHECK(Group::act_vartime({2, -3}, base, NormLimit{5}).value() ==
        Group::act_vartime({2, -3}, base));
  CHECK(Group::act_vartime({2, -3}, base, NormLimit{4}).error() == Error::norm_too_large);

  constexpr std::int32_t least = INT32_MIN;
  for (const Group::Exponents& heavy : std::vector<Group::Exponents>{
           {65536, -1}, {INT32_MAX}, {least}, {least, least}, {INT32_MAX, INT32_MAX, 2}}) {
    const std::vector<Group::Exponents> vectors{{1}, heavy};
    CHECK(Group::act_vartime(heavy, base, NormLimit{}).error() == Error::norm_too_large);
    CHECK(Group::act_batch_vartime(vectors, base, {}, {}).error() == Error::norm_too_large);
    CHECK(Group::act_batch_vartime(vectors, std::vector(2, base)).error() == Error::norm_too_large);
  }
}

TEST_CASE("without a Result, a vector past the limit ends the program", "[native]") {
  CHECK_THAT(
      support::last_words([] { static_cast<void>(Group::act_vartime({65537}, Key::base())); }),
      Catch::Contains("pass a NormLimit"));
}

TEST_CASE("the twist is what the opposite exponents give") {
  auto exponents = random_vectors(1)[0];
  const Key key = Group::act_vartime(exponents, Key::base());
  for (std::int32_t& exponent : exponents) exponent = -exponent;
  CHECK(key.twist() == Group::act_vartime(exponents, Key::base()));
  CHECK(key.twist() != key);
  CHECK(Key::base().twist() == Key::base());
}

TEST_CASE("a class group shares its keys with the protocols, and names what it refuses") {
  static_assert(std::same_as<Key, Ctidh<test::ToyCtidh>::PublicKey>);
  CHECK(Group::act_batch_vartime(random_vectors(3), std::vector(2, Key::base())).error() ==
        Error::length_mismatch);

  using Composite = Fp<Prime<"4619">, Lanes<1>>;  // 4 * 3 * 5 * 7 * 11 - 1 = 31 * 149
  using Unsound = ClassGroup<Composite::Prime, Composite, Composite>;
  CHECK(Unsound::act_batch_vartime(std::vector<Unsound::Exponents>(1),
                                   std::vector(1, Unsound::PublicKey::base()))
            .error() == Error::composite_modulus);

  // The norm is checked first, so these vectors are within their limits, and no walk takes place.
  const auto base = Unsound::PublicKey::base();
  CHECK(Unsound::act_vartime({65535, -1}, base, NormLimit{}).error() == Error::composite_modulus);
  CHECK(Unsound::act_vartime({INT32_MIN}, base, NormLimit{1U << 31}).error() ==
        Error::composite_modulus);
  CHECK(Unsound::act_vartime({INT32_MIN, 1}, base, NormLimit{1U << 31}).error() ==
        Error::norm_too_large);
}

TEST_CASE("a prime that no lane needs takes no step") {
  const detail::Seed seed;
  detail::Workspace<detail::PublicWalk<Batch, Scalar, Counter>> walk(seed, detail::Group{0, 4});
  for (auto& lane : walk->exponents) lane[17] = 2;
  std::array<Key::Bytes, 4> coefficients{};
  detail::walk_from<Batch>(coefficients, *walk);
  CHECK(Counter::steps == std::vector<std::size_t>{17, 17});
}

TEST_CASE("vectors on the same primes share a group") {
  std::vector<Group::Exponents> vectors(24);
  for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i][10 + i % 3] = i % 2 == 0 ? 5 : -5;
  auto order = detail::order_by_similarity<ToyPrime, Group::Exponents>(vectors, 4);
  for (std::size_t i = 0; i < order.size(); ++i) CHECK(order[i] % 3 == order[i - i % 4] % 3);
  std::ranges::sort(order);
  for (std::size_t i = 0; i < vectors.size(); ++i) CHECK(order.at(i) == i);
}
