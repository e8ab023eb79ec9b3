// CTIDH-4096: secsidh's bytes, and the promises about the stack.
#include <catch2/catch.hpp>
#include <optional>
#include <vector>

#include "instances/nike.hpp"
#include "nike_known_answers.hpp"
#include "peer_answers.hpp"
#include "safety/small_stack.hpp"

using namespace isosimd;

TEST_CASE("CTIDH-4096 gives its known answer on 128 KiB of stack, and wipes it") {
  using Nike = Ctidh<Ctidh4096>;
  test::SmallStack stack;
  auto key = Nike::PublicKey::base();
  stack.run([&] { key = Nike::public_key(test::known_secret<Nike>()).value(); });
  CHECK(test::opening(key) == test::known_opening<Nike::SecretKey>);

  std::vector<Nike::SharedSecret::Bytes> shared(2);
  CHECK(stack.traces([&](std::size_t run) {
    shared[run] = Nike::derive(test::known_secret<Nike>(run), Nike::PublicKey::base())->to_bytes();
  }) == 0);
  CHECK(support::hex(shared[0]) == support::hex(key.to_bytes()));
  CHECK(shared[0] != shared[1]);

  std::vector bytes(Nike::lanes + 1, key.to_bytes());
  bytes[0][0] ^= 1;
  std::vector<Result<Nike::PublicKey>> verdicts;
  stack.run([&] { verdicts = Nike::validate_batch(bytes); });
  for (std::size_t i = 0; i < bytes.size(); ++i) CHECK(verdicts[i].has_value() == (i > 0));
}

TEST_CASE("the self-test of P4095 passes on 128 KiB of stack") {
  bool passes = false;
  test::SmallStack().run([&] { passes = self_test<P4095>(); });
  CHECK(passes);
}

TEST_CASE("CTIDH-4096 refuses y^2 = x^3 + 6x^2 + x, which has three points of order 2") {
  const Ctidh<Ctidh4096>::PublicKey::Bytes six{6};
  CHECK(Ctidh<Ctidh4096>::PublicKey::from_bytes(six, Format::plain).error() == Error::wrong_family);
}

TEST_CASE("every lane of CTIDH-4096 gives secsidh's answer, on 128 KiB of stack") {
  using Nike = Ctidh<Ctidh4096>;
  std::optional<test::OurAnswers<Nike>> answers;
  test::SmallStack().run(
      [&] { answers.emplace(test::secsidh_parties, &Nike::SecretKey::from_bytes); });
  answers->check_every_lane();
  CHECK(test::digest(answers->shared[0].hashed()) == test::secsidh_first_hashed_secret);
}

TEST_CASE("the digests of secsidh's answers are those of its vector file") {
  test::check_digests(test::secsidh_parties, "ctidh4096-secsidh.rsp", "ss_raw");
  for (const auto& record : support::read_vectors("ctidh4096-secsidh.rsp")) {
    if (record.number("count") == 0)
      CHECK(test::digest(record.bytes("ss")) == test::secsidh_first_hashed_secret);
  }
}
