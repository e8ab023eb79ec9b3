// Every real parameter set in one program, on a small stack that keeps no trace of a secret.
#include <isosimd/core/encoding.hpp>

#include <catch2/catch.hpp>
#include <optional>

#include "exchanges.hpp"
#include "protocol/instances/nike.hpp"
#include "protocol/sike/instances.hpp"
#include "small_stack.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using insecure::Sike;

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
