// SQIsign's level 1, and what does not depend on the level.
#include <algorithm>
#include <catch2/catch.hpp>
#include <set>
#include <thread>
#include <vector>

#include "level.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using namespace test::sqisign;

namespace {

using Scheme = Sqisign<Sqisign1>;

const Level& level() {
  static const Level described = level_of<Sqisign1>(1);
  return described;
}

}  // namespace

TEST_CASE("level 1 verifies its own cases", "[own]") {
  const std::vector<Case> cases = own_cases(level());
#ifdef ISOSIMD_TEST_BRIEF
  // Emulators are slow, and a search that fails is slow too.
  std::vector<Case> quick;
  std::ranges::copy_if(cases, std::back_inserter(quick),
                       [](const Case& each) { return each.verdict != Verdict::no_basis; });
  check_alone(level(), {quick.begin(), quick.begin() + 12});
  check_in_batch(level(), quick, 0);
#else
  check_everywhere(level(), cases);
#endif
}

TEST_CASE("the prime of level 1 passes the self-test") { CHECK(self_test<P326>()); }

TEST_CASE("level 1 gives every vector its verdict, alone and in every lane") {
  check_everywhere(level(), vector_cases(level()));
}

TEST_CASE("level 1 verifies on a small stack", "[native]") { check_small_stack(level()); }

#ifndef ISOSIMD_TEST_BRIEF
TEST_CASE("level 1 has its fixed basis") {
  // From a computation with Python's integers.
  CHECK(digest_of_basis_at_zero<Sqisign1>() == "c28c32e2e4c155551a1bf5849e3b472a");
}
#endif

TEST_CASE("the cases meet every verdict, and each has its own sentence") {
  std::set<std::string_view> sentences;
  for (const Case& each : own_cases(level())) sentences.insert(describe(each.verdict));
  CHECK(sentences.size() == std::size_t(Verdict::hash_mismatch) + 1);
}

TEST_CASE("a batch may have any length") {
  const Case good = own_cases(level()).front();
  STATIC_REQUIRE(Scheme::key_size == 83);
  STATIC_REQUIRE(Scheme::signature_size == 200);
  CHECK(Scheme::verify(good.key, good.message, good.signature));
  CHECK_FALSE(Scheme::verify({}, {}, {}));
  for (std::size_t size = 0; size <= 2 * Scheme::lanes; ++size) {
    std::vector<SignedMessage> items(size, good.item());
    std::vector<bool> expected(size, true);
    for (std::size_t i = size % 3; i < size; i += 3) {
      items[i].message = {};
      expected[i] = false;
    }
    CHECK(Scheme::verify_batch(items) == expected);
  }
}

TEST_CASE("a remembered basis serves only its own key") {
  const Case good = own_cases(level()).front();
  const auto verdict_of = [&](const Bytes& key) {
    const std::vector<SignedMessage> items(Scheme::lanes, {key, good.message, good.signature});
    const Verdict alone = Scheme::examine(key, good.message, good.signature);
    CHECK(Scheme::examine_batch(items) == std::vector(Scheme::lanes, alone));
    return alone;
  };
  // Each of these takes the key's place in the table. With the key's basis, the first two would
  // reach the hash.
  Bytes other_kind = good.key;
  other_kind.back() ^= 1;
  Bytes searched = good.key;
  searched.back() &= 1;
  Bytes other_curve = good.key;
  other_curve[50] ^= 1;
  for (const Bytes& key : {other_kind, searched, other_curve}) {
    CHECK(verdict_of(good.key) == Verdict::valid);
    CHECK(verdict_of(good.key) == Verdict::valid);
    const Verdict first = verdict_of(key);
    CHECK((first == Verdict::bad_challenge_kernel || first == Verdict::bad_response));
    CHECK(verdict_of(key) == first);
  }
}

TEST_CASE("threads and a batcher give the same verdicts", "[native][threads]") {
  const std::vector<Case> cases = own_cases(level());
  for (const unsigned count : {0U, 3U}) check_in_batch(level(), cases, 1, Threads{count});

  Batcher<Scheme> batcher(Threads{1});
  std::vector<Verdict> verdicts(cases.size());
  {
    std::vector<std::jthread> callers;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      callers.emplace_back([&, i] {
        verdicts[i] = batcher.examine(cases[i].key, cases[i].message, cases[i].signature);
      });
    }
  }
  for (std::size_t i = 0; i < cases.size(); ++i) CHECK(verdicts[i] == cases[i].verdict);
  CHECK(batcher.verify(cases[0].key, cases[0].message, cases[0].signature));
  CHECK_FALSE(batcher.verify(cases[0].key, {}, cases[0].signature));
}

TEST_CASE("inputs of unequal lengths hash as they do alone", "[own]") {
  support::SeededRandom random;
  Bytes bytes(1000);
  random(bytes);
  constexpr std::array<std::size_t, 9> lengths{0, 1, 134, 135, 136, 137, 271, 272, 500};
  const auto some_bytes = [&] {
    return ByteSpan(bytes).subspan(random() % 500, lengths[random() % lengths.size()]);
  };
  for (std::size_t round = 0; round < 40; ++round) {
    std::vector<std::array<std::uint8_t, 32>> digests(round % 10);
    std::vector<detail::sqisign::HashJob> jobs;
    for (auto& digest : digests) jobs.push_back({some_bytes(), some_bytes(), digest});
    detail::sqisign::hash_all(jobs);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      Shake256 hash;
      hash.absorb(jobs[i].prefix);
      hash.absorb(jobs[i].message);
      std::array<std::uint8_t, 32> expected{};
      hash.squeeze(expected);
      CHECK(digests[i] == expected);
    }
  }
}
