// A 4082-bit set of a user's own keeps the promises about the stack.
#include <isosimd/protocol/ctidh.hpp>

#include <catch2/catch.hpp>
#include <optional>
#include <vector>

#include "small_stack.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

namespace {

// clang-format off
struct Large : Prime<
    "0x3d0de16c4d06d670b7c1115afa39420a33aab16f5c31f709b3af080cb35e5b98d13825d0d5c69551a5fb4e8b72"
    "c0ff6a47cef90647e5c7d1f3a62392690b4f461eb5686c26c0a7e82c276c54b3b0339c24640fa120e0f0666cabb0"
    "500ceb7aea884a7f91efffaee69ac828485c02477605715024b598f51d0b5caad58653f46aa408035ca33eadb893"
    "1844a2ce4533ee89c6b695a4bc44a6756acc4102408225ec9b51ff4929bb907aea6e47311a4d4ac2ac6940da100f"
    "bd2be1ca79430ccf19fce6a142525ad6ea4843304eaf2ce7aa8041e3a0ba1807b535a73d346eb002afe290fed85a"
    "dd8afba45894beaed0b231e70091433cd4fdff1ffb4e0dca3175b246d56476383dc7af772d99e14e1b25d7cca88f"
    "b7bff48a426b54c6b7807da0238c751d2d03e4f41c82d7af5ffd496427f433788cb872479ed7dbf281e3a35e495d"
    "d486a4339aef698e37bf0869783d72ea62cc70b34fac66db53943fd3a87d6583556be6a8358fd4e9ea24e9e59b11"
    "c915cef9810688624881ba69e39401c5e3e2e256c5f8185ab8d6c5406b55da84845a70cb13d88564ff8b1986c43a"
    "16273bcb9af23e18b0ad78cd224181e7c1ee679a510f6b0abf45efa07752ea51621b4ead3f6226a7dd69f263dbaf"
    "7b96714d5f27e3136d1b44592f965e858a1667719d298b454c602850a5f36ce80b95fd4efdcd055971515109b3d4"
    "03cfbd41463"> {};
// clang-format on

struct LargeSet {
  using Prime = Large;
  static constexpr auto batch_sizes = detail::tabulated<35>([](int i) { return i < 34 ? 12 : 8; });
  static constexpr auto batch_bounds =
      detail::tabulated<35>([](int i) { return i % 30 == 0 ? 1 : 0; });
};

}  // namespace

TEST_CASE("a set of 4082 bits fits 128 KiB of stack, and wipes it") {
  using Nike = Ctidh<LargeSet>;
  support::SeededRandom random;
  std::vector<Nike::SecretKey> keys;
  while (keys.size() <= Nike::lanes) keys.push_back(Nike::SecretKey::generate(random).value());

  test::SmallStack stack;
  std::vector singles(2, Nike::PublicKey::base());
  auto batched = singles;
  CHECK(stack.traces([&](std::size_t run) {
    const auto shared = Nike::derive(keys[run], Nike::PublicKey::base());
    static_cast<void>(shared);
  }) == 0);
  stack.run([&] { singles[0] = Nike::public_key(keys[0]).value(); });
  CHECK(singles[0] != Nike::PublicKey::base());
  CHECK(stack.traces([&](std::size_t run) {
    static_cast<void>(Nike::derive_batch(std::span(keys).subspan(run, Nike::lanes), singles[1]));
  }) == 0);
  stack.run([&] { batched = Nike::public_key_batch(std::span(keys).first(Nike::lanes)).value(); });
  CHECK(batched[0] == singles[0]);
  bool valid = false;
  stack.run([&] { valid = Nike::PublicKey::from_bytes(batched[1].to_bytes()).has_value(); });
  CHECK(valid);
}
