// Both variants of all four sets, against NIST's known answers and PQCrypto-SIDH's rejections.
#include "known_answers.hpp"

#include <pthread.h>

#include <algorithm>
#include <support/vectors.hpp>

#include "instances.hpp"

using namespace isosimd;
using insecure::Sike;

using Kems = std::tuple<Sike<SikeP434, HighThroughput>, Sike<SikeP434, LowLatency>,
                        Sike<SikeP503, HighThroughput>, Sike<SikeP503, LowLatency>,
                        Sike<SikeP610, HighThroughput>, Sike<SikeP610, LowLatency>,
                        Sike<SikeP751, HighThroughput>, Sike<SikeP751, LowLatency>>;

#ifdef __OPTIMIZE__
// This comes first, so that the tables of the fixed bases are made on the small stack too.
TEMPLATE_LIST_TEST_CASE("SIKE runs on a stack of 128 KiB, and wipes it", "[sike][native]", Kems) {
  const auto exchange = [](void* agrees) -> void* {
    const auto pair = TestType::generate().value();
    const auto sent = TestType::encapsulate(pair.public_key).value();
    *static_cast<bool*>(agrees) =
        TestType::decapsulate(pair.secret_key, sent.ciphertext) == sent.shared_secret;
    return nullptr;
  };
  constexpr std::uint8_t unused = 0xa5;
  std::vector<std::uint8_t> stack(std::size_t{1} << 20, unused);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0);
  bool agrees = false;
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, exchange, &agrees) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  CHECK(agrees);

  const auto deepest =
      std::ranges::find_if(stack, [](std::uint8_t byte) { return byte != unused; });
  CHECK(stack.end() - deepest <= 124 * 1024);
  // Nothing went deeper than the wiping, but for the return addresses of its calls.
  CHECK(std::count(deepest, deepest + 4096, 0) >= 4096 - 64);
}
#endif

TEMPLATE_LIST_TEST_CASE("SIKE regenerates NIST's 100 known answers", "[sike][kat]", Kems) {
  CHECK(test::regenerated_digest<TestType>(100) ==
        test::known_answer_digest(TestType::Field::Prime::bits));
}

TEMPLATE_LIST_TEST_CASE("SIKE rejects altered ciphertexts as PQCrypto-SIDH does", "[sike]", Kems) {
  const auto records = support::read_vectors("sike-reject.rsp");
  std::vector<typename TestType::SecretKey> keys;
  std::vector<typename TestType::Ciphertext> ciphertexts;
  std::vector<std::string> expected;
  for (const support::Record& record : records) {
    if (record.text("set") != "SIKEp" + std::to_string(TestType::Field::Prime::bits)) continue;
    keys.push_back(TestType::SecretKey::from_bytes(record.bytes("sk")).value());
    ciphertexts.push_back(TestType::Ciphertext::from_bytes(record.bytes("ct")).value());
    expected.push_back(support::hex(record.bytes("ss")));
  }
  REQUIRE(expected.empty() == records.empty());
  std::vector<std::string> secrets;
  for (const auto& secret : TestType::decapsulate_batch(keys, ciphertexts).value()) {
    secrets.push_back(support::hex(secret.to_bytes()));
  }
  CHECK(secrets == expected);
}
