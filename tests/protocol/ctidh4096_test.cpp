// CTIDH-4096: secsidh's bytes, and the promises about the stack.
#include <catch2/catch.hpp>
#include <vector>

#include "exchange_records.hpp"
#include "nike_known_answers.hpp"
#include "safety/small_stack.hpp"

using namespace isosimd;

TEST_CASE("CTIDH-4096 gives its known answer on 128 KiB of stack, and wipes it") {
  using Nike = Ctidh<Ctidh4096>;
  test::SmallStack stack;
  std::vector keys(2, Nike::PublicKey::base());
  stack.run([&] { keys[0] = Nike::public_key(test::known_secret<Nike>()).value(); });
  CHECK(test::opening(keys[0]) == test::known_opening<Nike::SecretKey>);

  std::vector<Nike::SecretKey> secrets;
  while (secrets.size() < Nike::lanes) secrets.push_back(test::known_secret<Nike>(secrets.size()));
  stack.run([&] { keys = Nike::public_key_batch(secrets).value(); });
  CHECK(test::opening(keys[0]) == test::known_opening<Nike::SecretKey>);

  std::vector<Nike::SharedSecret::Bytes> shared(2);
  CHECK(stack.traces([&](std::size_t run) {
    shared[run] = Nike::derive(test::known_secret<Nike>(run), Nike::PublicKey::base())->to_bytes();
  }) == 0);
  CHECK(support::hex(shared[0]) == support::hex(keys[0].to_bytes()));
  CHECK(shared[0] != shared[1]);

  std::vector bytes(Nike::lanes + 1, keys[0].to_bytes());
  bytes[0][0] ^= 1;
  std::vector<Result<Nike::PublicKey>> verdicts;
  stack.run([&] { verdicts = Nike::validate_batch(bytes); });
  for (std::size_t i = 0; i < bytes.size(); ++i) CHECK(verdicts[i].has_value() == (i > 0));
}

TEST_CASE("CTIDH-4096 refuses y^2 = x^3 + 6x^2 + x, which has three points of order 2") {
  const Ctidh<Ctidh4096>::PublicKey::Bytes six{6};
  CHECK(Ctidh<Ctidh4096>::PublicKey::from_bytes(six, Format::plain).error() ==
        Error::not_supersingular);
}

TEST_CASE("exchanges match secsidh") {
  using Nike = Ctidh<Ctidh4096>;
  test::check_exchanges<Nike>("ctidh4096-secsidh.rsp", "ss_raw", &Nike::SecretKey::from_bytes);
}
