// Every real parameter set in one program, on a small stack that keeps no trace of a secret.
#include <isosimd/core/encoding.hpp>
#include <isosimd/protocol/nike/batcher.hpp>

#include <atomic>
#include <catch2/catch.hpp>
#include <optional>

#include "exchanges.hpp"
#include "protocol/instances/nike.hpp"
#include "protocol/sike/instances.hpp"
#include "small_stack.hpp"
#include "support/own_memory.h"
#include "support/seeded_random.hpp"
#include "support/timing_mode.hpp"
#include "support/vectors.hpp"

using namespace isosimd;
using insecure::Sike;

namespace {

/// How many pieces of the secret that make() returns are left anywhere, once it has died. Only so
/// many of its bytes count.
template <class Make>
int pieces_left(Make make, std::size_t size = 64) {
  std::array<std::uint8_t, 64> masked{};
  save_registers_on_signal();
  const auto use = [&]() ISOSIMD_NOINLINE {
    const auto secret = make();
    static_cast<void>(raise(SIGUSR1));
    size = std::min(secret.size(), size);
    mask_secret(masked.data(), secret.data(), size);
  };
  [&]() ISOSIMD_NOINLINE {
    volatile char gap[16384];  // The search would overwrite what lies just below its caller.
    gap[0] = 0;
    use();
    gap[1] = gap[0];
  }();
  return count_pieces(masked.data(), size);
}

}  // namespace

TEST_CASE("a secret that is left on the stack is found") {
  const auto careless = [](std::size_t run) {
    [[maybe_unused]] volatile std::uint64_t spills[64];
    support::SeededRandom random(run);
    for (auto& spill : spills) spill = random();
  };
  CHECK(test::SmallStack().traces(careless) > 32);

  SECTION("and is wiped even if the work throws") {
    CHECK(test::SmallStack().traces([&](std::size_t run) {
      try {
        detail::without_trace([&] {
          careless(run);
          throw std::bad_alloc();
        });
      } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
      }
    }) == 0);
  }
}

TEMPLATE_TEST_CASE("every call fits 128 KiB of stack, and wipes it", "", Csidh<Csidh512>,
                   (Csidh<Csidh512, DummyFree>), Ctidh<Ctidh511>, Ctidh<Ctidh512>, Ctidh<Ctidh1024>,
                   Ctidh<Ctidh2048>, (Sike<SikeP434, HighThroughput>), Sike<SikeP434>,
                   Sike<SikeP503>, Sike<SikeP610>, (Sike<SikeP751, HighThroughput>), Sike<SikeP751>,
                   (Sike<SikeP751, MultiCore<4>>)) {
  using Exchanges = test::Exchanges<TestType>;
  using Key = typename TestType::SecretKey;
  constexpr std::size_t lanes = TestType::lanes;
  test::SmallStack stack;
  std::optional<Exchanges> all;
  stack.run([&] { all = Exchanges::start(lanes + 1, support::SeededRandom()).value(); });

  // The two runs of each call differ in their secrets alone.
  std::vector secrets(2, all->first_secret);
  CHECK(stack.traces([&](std::size_t run) {
    secrets[run] = Exchanges::finish(all->keys[run], all->messages[0]);
  }) == 0);
  CHECK(secrets[0] == all->first_secret);
  CHECK(secrets[1] != all->first_secret);
  CHECK(stack.traces([&](std::size_t run) {
    const auto keys = std::span(all->keys).subspan(run, lanes);
    secrets[run] = Exchanges::finish(keys, std::span(all->messages).first(lanes))[0];
  }) == 0);
  CHECK(secrets[0] == all->first_secret);

  CHECK(stack.traces([&](std::size_t run) {
    const auto text = to_base64(all->keys[run].to_bytes());
    static_cast<void>(Key::from_bytes(*from_base64<typename Key::Bytes>(text.reveal())));
  }) == 0);
  if constexpr (!test::Kem<TestType>) {
    CHECK(stack.traces([](std::size_t) { static_cast<void>(Key::generate()); }) == 0);
    CHECK(stack.traces([&](std::size_t run) { static_cast<void>(secrets[run].hashed()); }) == 0);
    CHECK(stack.traces([&](std::size_t run) {
      static_cast<void>(secrets[run].to_bytes(Format::plain));
    }) == 0);
  }
}

TEST_CASE("a secret that is left on the heap is found") {
  std::vector<std::uint8_t> careless;
  CHECK(pieces_left([&] {
          auto secret = Ctidh<Ctidh512>::SecretKey::generate()->to_bytes();
          careless.assign(secret.begin(), secret.end());
          return secret;
        }) >= 4);
}

TEMPLATE_TEST_CASE("no piece of a secret outlives it, in memory or in a register", "",
                   Csidh<Csidh512>, Ctidh<Ctidh512>, Sike<SikeP434>,
                   (Sike<SikeP434, HighThroughput>), (Sike<SikeP751, MultiCore<4>>)) {
  using Exchanges = test::Exchanges<TestType>;
  using Key = typename TestType::SecretKey;
  const auto fresh = [] { return Exchanges::start(TestType::lanes + 1, SystemRandom()).value(); };
  const auto all = fresh();

  CHECK(pieces_left([&] { return Exchanges::finish(all.keys[1], all.messages[0]).to_bytes(); }) ==
        0);
  CHECK(pieces_left([&] {
          return Exchanges::finish(all.keys, all.messages, Threads{2})[1].to_bytes();
        }) == 0);
  CHECK(pieces_left([&] { return fresh().first_secret.to_bytes(); }) == 0);
  // SIKE's secret key ends in its public key.
  const auto imported = [&] { return Key::from_bytes(fresh().keys[0].to_bytes())->to_bytes(); };
  CHECK(pieces_left(imported, test::Kem<TestType> ? 32 : 64) == 0);
  CHECK(pieces_left([&] {
          Shake256 shake;  // As a key-derivation function.
          shake.absorb(all.first_secret.to_bytes());
          SecretBytes<64> key;
          shake.squeeze(key);
          return key;
        }) == 0);
  if constexpr (!test::Kem<TestType>) {
    Batcher<TestType> batcher;
    const auto derive = [&] { return batcher.derive(*Key::generate(), all.messages[0]).value(); };
    CHECK(pieces_left([&] { return derive().to_bytes(); }) == 0);
    CHECK(pieces_left([&] { return derive().hashed(); }) == 0);
  }
}

TEST_CASE("every thread of a batch works in the constant-time mode") {
  const auto outside = test::timing_mode();
  if (!outside) return support::skip("this processor has no such mode");
  using F = Fp<P511, Lanes<1>>;
  std::array<std::optional<std::uint64_t>, 3> modes;
  std::atomic<std::size_t> arrived = 0;
  detail::for_each_group<F, F>(modes.size(), Threads{3}, [&]<class>(detail::Group group) {
    modes[group.first] = test::timing_mode();
    ++arrived;  // Each waits for the others, so each has a thread of its own.
    for (int wait = 0; wait < 20'000 && arrived < modes.size(); ++wait) usleep(1000);
  });
  CHECK(std::ranges::count(modes, test::constant_time_mode) == 3);
  CHECK(test::timing_mode() == outside);
}
