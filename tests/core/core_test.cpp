// Result, masks, secret memory and the system's random source.
#include <isosimd/core/detail/constant_time.hpp>
#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/core/threads.hpp>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "support/child.hpp"

using namespace isosimd;

namespace {

constexpr std::uint64_t ones = ~std::uint64_t{0};

template <class A, class B>
concept Ordered = requires(A a, B b) { a < b; };

}  // namespace

TEST_CASE("A Result holds a move-only value or an error") {
  Result<std::unique_ptr<int>> good = std::make_unique<int>(7);
  REQUIRE(good);
  CHECK(**good == 7);
  const auto taken = std::move(good).value();
  CHECK(*taken == 7);
  const Result<std::unique_ptr<int>> bad = Error::wrong_length;
  REQUIRE_FALSE(bad.has_value());
  CHECK(bad.error() == Error::wrong_length);
  STATIC_REQUIRE(std::is_same_v<decltype(*Result<int>(1)), int>);
  STATIC_REQUIRE(Result<int>(1).value() == 1);
}

TEST_CASE("Each error has its own sentence") {
  std::set<std::string_view> sentences;
  for (int code = 0; code <= static_cast<int>(Error::ordinary_base); ++code) {
    sentences.insert(describe(static_cast<Error>(code)));
  }
  CHECK(sentences.size() == 13);
}

TEST_CASE("Reading the value of a failure aborts with the cause", "[native]") {
  CHECK_THAT(support::last_words([] { Result<int>(Error::singular_curve).value(); }),
             Catch::Contains("singular curve"));
}

TEST_CASE("Masks agree with comparisons over the whole range") {
  const std::array<std::uint64_t, 8> edges{0,        1,   2, 1ULL << 32, ones / 2, ones / 2 + 1,
                                           ones - 1, ones};
  for (const auto a : edges) {
    CHECK(detail::zero_mask(a) == (a == 0 ? ones : 0));
    for (const auto b : edges) {
      CHECK(detail::equal_mask(a, b) == (a == b ? ones : 0));
      CHECK(detail::choose(detail::less_mask(a, b), a, b) == std::min(a, b));
      CHECK(detail::less_mask(a, b) == (a < b ? ones : 0));
    }
  }
  STATIC_REQUIRE(declassify(detail::less_mask(1, 2)) == ones);
}

TEST_CASE("Flipping any bit makes secrets unequal") {
  const SecretBytes<19> secret;
  CHECK(secret == std::array<std::uint8_t, 19>{});
  CHECK(std::array<std::uint8_t, 19>{} == secret);
  for (std::size_t bit = 0; bit < 8 * secret.size(); ++bit) {
    auto other = secret;
    CHECK(other == secret);
    other[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
    CHECK(other != secret);
  }
  const std::span<const std::uint8_t, 19> view = secret;
  CHECK(detail::bytes_equal_mask(view, view.first(18)) == 0);
}

TEST_CASE("Secrets are neither printed nor ordered") {
  CHECK(Catch::Detail::stringify(SecretBytes<4>()) == "<secret>");
  STATIC_REQUIRE_FALSE(Ordered<SecretBytes<4>, SecretBytes<4>>);
  STATIC_REQUIRE_FALSE(Ordered<std::array<std::uint8_t, 4>, SecretBytes<4>>);
}

TEST_CASE("Secret bytes are wiped when they die") {
  std::array<std::uint8_t, 32> storage{};
  auto* secret = new (storage.data()) SecretBytes<32>;
  REQUIRE(SystemRandom()(*secret));
  std::destroy_at(secret);
  const volatile std::uint8_t* remains = storage.data();
  CHECK(std::all_of(remains, remains + storage.size(), [](std::uint8_t b) { return b == 0; }));
}

TEST_CASE("Heap scratch honours over-alignment, and destroys its value") {
  struct alignas(256) Wide {
    std::shared_ptr<int> owner;
  };
  const auto owner = std::make_shared<int>();
  {
    const detail::Workspace<Wide> one(Wide{owner});
    const detail::SecretVector<Wide> many(3, *one);
    CHECK(reinterpret_cast<std::uintptr_t>(&*one) % 256 == 0);
    CHECK(reinterpret_cast<std::uintptr_t>(many.data()) % 256 == 0);
    CHECK(owner.use_count() == 5);
  }
  CHECK(owner.use_count() == 1);
}

TEST_CASE("The system's random source fills the whole span") {
  STATIC_REQUIRE(RandomSource<SystemRandom>);
  STATIC_REQUIRE_FALSE(RandomSource<Threads>);
  STATIC_REQUIRE_FALSE(RandomSource<int (*)(std::span<std::uint8_t>)>);
  std::vector<std::uint8_t> bytes(4096);
  REQUIRE(SystemRandom()(bytes));
  CHECK(std::count(bytes.begin(), bytes.end(), 0) < 100);
  CHECK(SystemRandom()({}));
}
