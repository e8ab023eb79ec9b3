// How often a call allocates, and that it survives each failure to.
#include <atomic>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <new>

#include "exchanges.hpp"
#include "protocol/instances/nike.hpp"
#include "protocol/sike/instances.hpp"
#include "support/allocations.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

TEMPLATE_TEST_CASE("an action allocates only at its start, and a call throws if it cannot", "",
                   Csidh<Csidh512>, Ctidh<Ctidh512>, Ctidh<Ctidh1024>, insecure::Sike<SikeP434>) {
  using Exchanges = test::Exchanges<TestType>;
  const auto all = Exchanges::start(2, support::SeededRandom()).value();
  const auto finish = [&] { return Exchanges::finish(all.keys[0], all.messages[0]); };

  finish();  // SIKE keeps its strategies from the first call on.
  support::allocations = 0;
  const auto secret = finish();
  const std::size_t count = support::allocations;
  CHECK(secret == all.first_secret);
  CHECK(count >= 1);
  CHECK(count <= (test::Kem<TestType> ? 24 : 4));

  for (std::size_t failing = 1; failing <= count; failing += 1 + failing / 4) {
    bool thrown = false;
    support::allocations = 0;
    support::failing_allocation = failing;
    try {
      finish();
    } catch (const std::bad_alloc&) {
      thrown = true;
    }
    support::failing_allocation = 0;
    CHECK(thrown);
  }
}

TEMPLATE_TEST_CASE("no call takes the aligned operator new, which splits glibc's heap", "",
                   Ctidh<Ctidh512>, insecure::Sike<SikeP434>,
                   (insecure::Sike<SikeP434, HighThroughput>)) {
  using Exchanges = test::Exchanges<TestType>;
  const auto start = [] { return Exchanges::start(TestType::lanes + 1, support::SeededRandom()); };
  const auto all = start().value();  // Tables are made once, so they may.
  support::aligned_allocations = 0;
  CHECK(start().has_value());
  CHECK(Exchanges::finish(all.keys, all.messages, Threads{2})[0] == all.first_secret);
  CHECK(support::aligned_allocations == 0);
}
