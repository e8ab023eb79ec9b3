// Whole operations on Windows, whose frames are larger than those of other systems.
#ifdef _WIN32
#include <windows.h>
// The library comes second, so that it meets the macros of that header.
#include <isosimd/field/self_test.hpp>
#include <isosimd/field/text.hpp>
#include <isosimd/isosimd.hpp>

#include <catch2/catch.hpp>
#include <thread>
#include <vector>

#include "protocol/nike_known_answers.hpp"

using namespace isosimd;
using Nike = Ctidh<Ctidh512>;

namespace {

constexpr std::size_t watched_words = 256 * 1024 / 8;
constexpr std::uint64_t paint = 1;

ISOSIMD_NOINLINE void paint_stack() {
  volatile std::uint64_t frame[watched_words + 64];
  for (auto& word : frame) word = paint;
}

/// The words below this frame after the work, from the deepest up.
template <class Work>
ISOSIMD_NOINLINE std::vector<std::uint64_t> stack_after(Work work) {
  std::vector<std::uint64_t> left(watched_words);
  const volatile std::uint64_t* top = nullptr;
  asm volatile("mov %%rsp, %0" : "=r"(top));
  paint_stack();
  [&]() ISOSIMD_NOINLINE { work(); }();
  for (std::size_t i = 0; i < watched_words; ++i) left[i] = (top - watched_words)[i];
  return left;
}

/// How many words differ between what work(0) and work(1) leave. Addresses and short numbers of
/// either sign do not count.
template <class Work>
std::size_t traces(Work work) {
  const auto first = stack_after([&] { work(0); });
  const auto second = stack_after([&] { work(1); });
  const auto deepest = std::ranges::find_if(first, [](auto word) { return word != paint; });
  CHECK(8 * static_cast<std::size_t>(first.end() - deepest) <= detail::caller_stack_limit);

  const auto is_data = [](std::uint64_t word) { return word >> 47 != 0 && ~word >> 32 != 0; };
  std::size_t count = 0;
  for (std::size_t i = 0; i < watched_words; ++i)
    count += first[i] != second[i] && is_data(first[i]) && is_data(second[i]) ? 1 : 0;
  return count;
}

std::vector<Nike::SecretKey> known_secrets(std::size_t count) {
  std::vector<Nike::SecretKey> secrets;
  while (secrets.size() < count) secrets.push_back(test::known_secret<Nike>(secrets.size()));
  return secrets;
}

}  // namespace

TEST_CASE("the fields give their known answers, the largest on a mapped stack") {
  CHECK(self_test());
  CHECK(self_test<P4095>());
}

TEST_CASE("a key exchange") {
  const auto alice = test::known_secret<Nike>();
  const auto bob = Nike::SecretKey::generate().value();
  const auto sent = Nike::public_key(alice).value();
  CHECK(test::opening(sent) == test::known_opening<Nike::SecretKey>);
  CHECK(Nike::derive(bob, Nike::PublicKey::from_bytes(sent.to_bytes()).value()).value() ==
        Nike::derive(alice, Nike::public_key(bob).value()).value());
}

TEST_CASE("a batch on threads gives the known answers, and so does a batcher") {
  const auto secrets = known_secrets(2 * Nike::lanes + 1);
  const auto keys = Nike::public_key_batch(secrets, Threads{3}).value();
  for (std::size_t i = 0; i < 8; ++i)
    CHECK(test::opening(keys[i]).substr(0, 8) ==
          test::known_lanes<Nike::SecretKey>.substr(9 * i, 8));

  Batcher<Nike> batcher(Threads{1});
  std::atomic<std::size_t> agreed = 0;
  std::vector<std::jthread> callers;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    callers.emplace_back([&, i] {
      agreed += batcher.derive(secrets[i], keys[0]).value() ==
                batcher.derive(secrets[0], keys[i]).value();
    });
  }
  callers.clear();
  CHECK(agreed == keys.size());
}

TEST_CASE("a call stays within its limit of stack, and wipes what it used") {
  CHECK(traces([](std::size_t run) {
          volatile std::uint64_t spills[64];
          for (auto& spill : spills) spill = (run + 1) << 60;
        }) > 32);

  const auto secrets = known_secrets(Nike::lanes + 1);
  const std::vector peers(Nike::lanes, Nike::public_key(secrets[0]).value());
  CHECK(traces([&](std::size_t run) { static_cast<void>(Nike::derive(secrets[run], peers[0])); }) ==
        0);
  CHECK(traces([&](std::size_t run) {
          static_cast<void>(
              Nike::derive_batch(std::span(secrets).subspan(run, Nike::lanes), peers));
        }) == 0);
  CHECK(traces([](std::size_t) { static_cast<void>(Nike::SecretKey::generate()); }) == 0);
}
#endif
