// Bad input, bad randomness, threads and forks, for every protocol on a toy parameter set.
#include <isosimd/core/encoding.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstring>
#include <thread>

#include "exchanges.hpp"
#include "protocol/instances/toy_nike.hpp"
#include "protocol/instances/toy_sike.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using test::Exchanges;

namespace {

using Bytes = std::vector<std::uint8_t>;
using ToyCsidh = test::CsidhOnToy<>;
using ToyCtidh = test::CtidhOnToy;
using ToySike = test::BatchedSike;
using Nikes = std::tuple<ToyCsidh, ToyCtidh>;
#ifdef ISOSIMD_TEST_BRIEF
using Protocols = std::tuple<ToyCsidh, ToyCtidh, ToySike>;
using KeyTypes = Protocols;
#else
/// One protocol for each type of secret key, which all variants of SIKE share.
using KeyTypes =
    std::tuple<ToyCsidh, test::CsidhOnToy<DummyFree, ExtraInfinity>, ToyCtidh, ToySike>;
using Protocols = std::tuple<ToyCsidh, test::CsidhOnToy<DummyFree, ExtraInfinity>, ToyCtidh,
                             ToySike, test::ScalarSike, test::TwoCoreSike>;
#endif

template <class Protocol>
Exchanges<Protocol> exchanges(std::size_t count) {
  return Exchanges<Protocol>::start(count, support::SeededRandom(count)).value();
}

Bytes bytes_of(const auto& value) {
  const auto bytes = value.to_bytes();
  return {bytes.begin(), bytes.end()};
}

template <class Value>
void check_decoder(const Value& value) {
  const Bytes bytes = bytes_of(value);
  for (const std::size_t size : {std::size_t{0}, bytes.size() - 1, bytes.size() + 1})
    CHECK(Value::from_bytes(Bytes(size)).error() == Error::wrong_length);

  // Each copy ends with its allocation, where AddressSanitizer sees a read beyond it.
  for (std::size_t offset = 0; offset < 64; ++offset) {
    Bytes buffer(offset + bytes.size());
    const auto input = std::span(buffer).subspan(offset);
    std::ranges::copy(bytes, input.begin());
    REQUIRE(Value::from_bytes(input).value() == value);
    REQUIRE(std::ranges::equal(input, bytes));
  }

  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    Bytes flipped = bytes;
    flipped[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
    if (const auto other = Value::from_bytes(flipped)) REQUIRE(*other != value);
  }
}

/// `bytes`, whose last coordinate is replaced with p, with p + 6 and with all ones.
template <class P>
std::vector<Bytes> beyond_the_prime(const Bytes& bytes) {
  std::vector<Bytes> cases(3, bytes);
  const auto last = [&](std::size_t i) { return std::span(cases[i]).last((P::bits + 7) / 8); };
  auto value = P::value;
  detail::words_to_bytes(last(0), value);
  detail::add_words(value, {6});
  detail::words_to_bytes(last(1), value);
  std::ranges::fill(last(2), 0xff);
  return cases;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("a source that fails at any call gives an error", "", Protocols) {
  for (int good_calls = 0;; ++good_calls) {
    int calls = 0;
    support::SeededRandom random;
    // It fills the bytes even as it fails, and works again afterwards.
    const auto result = Exchanges<TestType>::start(
        3, [&](std::span<std::uint8_t> bytes) { return random(bytes) && calls++ != good_calls; });
    if (calls <= good_calls) {
      CHECK(result.has_value());
      CHECK(calls >= 5);
      break;
    }
    REQUIRE(!result);
    REQUIRE(result.error() == Error::random_source_failed);
  }
}

TEMPLATE_LIST_TEST_CASE("a source of constant bytes gives right results", "", Protocols) {
  const int byte = GENERATE(0x00, 0x01, 0x80, 0xff);
  const auto all = Exchanges<TestType>::start(TestType::lanes + 1, [&](auto bytes) {
                     std::ranges::fill(bytes, byte);
                     return true;
                   }).value();
  CHECK(all.finish(all.keys[0], all.messages[0]) == all.first_secret);
}

TEMPLATE_LIST_TEST_CASE("decoders mind lengths, alignment and every bit", "", KeyTypes) {
  const auto all = exchanges<TestType>(2);
  check_decoder(all.keys[0]);
  check_decoder(all.messages[0]);
  if constexpr (test::Kem<TestType>) check_decoder(TestType::generate()->public_key);

  using Secret = typename TestType::SharedSecret;
  for (std::size_t bit = 0; bit < 8 * sizeof(Secret); ++bit) {
    Secret flipped = all.first_secret;
    reinterpret_cast<std::uint8_t*>(&flipped)[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
    REQUIRE(flipped != all.first_secret);
  }
}

TEST_CASE("a curve beyond the prime is refused") {
  using Key = ToyCtidh::PublicKey;
  const Format format = GENERATE(Format::plain, Format::montgomery);
  for (const Bytes& bytes : beyond_the_prime<test::ToyPrime>(bytes_of(Key::base())))
    CHECK(Key::from_bytes(bytes, format).error() == Error::not_canonical);
}

TEMPLATE_LIST_TEST_CASE("singular and ordinary curves are refused in every lane", "", Nikes) {
  using Key = typename TestType::PublicKey;
  using F = Fp<test::ToyPrime, Lanes<1>>;
  const auto curve = [](const F& a) { return a.lane(0); };
  const F two = F::from_integer(2);
  const auto [bytes, error] = GENERATE_COPY(
      table<typename Key::Bytes, Error>({{curve(two), Error::singular_curve},
                                         {curve(-two), Error::singular_curve},
                                         {curve(F::one()), Error::not_supersingular},
                                         {curve(-F::one()), Error::not_supersingular}}));
  CHECK(Key::from_bytes(bytes, Format::plain).error() == error);

  for (std::size_t bad = 0; bad <= TestType::lanes; ++bad) {
    std::vector batch(TestType::lanes + 1, curve(F::from_integer(6)));
    batch[bad] = bytes;
    const auto keys = TestType::validate_batch(batch, Format::plain);
    CHECK(keys[bad].error() == error);
    CHECK(std::ranges::count(keys, false, &Result<Key>::has_value) == 1);
  }
}

TEST_CASE("SIKE refuses a key beyond the prime, and rejects such a ciphertext implicitly") {
  using P = test::ToySike::Prime;
  const auto [public_key, key] = ToySike::generate().value();
  for (const Bytes& bytes : beyond_the_prime<P>(bytes_of(key)))
    CHECK(ToySike::SecretKey::from_bytes(bytes).error() == Error::not_canonical);

  const auto [ciphertext, secret] = ToySike::encapsulate(public_key).value();
  for (const Bytes& bytes : beyond_the_prime<P>(bytes_of(public_key))) {
    CHECK(ToySike::PublicKey::from_bytes(bytes).error() == Error::not_canonical);
    auto forged = ciphertext.to_bytes();
    std::ranges::copy(bytes, forged.begin());
    CHECK(ToySike::decapsulate(key, ToySike::Ciphertext::from_bytes(forged).value()) != secret);
  }
}

TEMPLATE_LIST_TEST_CASE("walks from, to and through A = 0 and A = 6 are right", "", Nikes) {
  using Key = typename TestType::PublicKey;
  const auto curve = [](std::uint8_t a) {
    return Key::from_bytes(typename Key::Bytes{a}, Format::plain).value();
  };
  const auto key = [](int first, int last) {
    typename TestType::SecretKey::Bytes exponents;
    exponents.front() = static_cast<std::uint8_t>(first);
    exponents.back() = static_cast<std::uint8_t>(last);
    return TestType::SecretKey::from_bytes(exponents).value();
  };
  for (const Key& middle : {curve(0), curve(6)}) {
    const Key before = TestType::blind(key(-1, 0), middle).value();
    const Key after = TestType::blind(key(1, 0), middle).value();
    CHECK(before != after);
    CHECK(TestType::blind(key(1, 0), before).value() == middle);
    CHECK(TestType::blind(key(2, 0), before).value() == after);
    const auto aside = TestType::blind_batch(key(1, 1), std::vector(TestType::lanes, before));
    CHECK(aside->back() == TestType::blind(key(0, 1), middle).value());
  }
}

TEMPLATE_LIST_TEST_CASE("no item of a batch depends on the others, or is modified", "", Protocols) {
  const std::size_t longest = 2 * TestType::lanes + 1;
  auto all = exchanges<TestType>(longest);
  // Neighbours of every kind: a repeated key, and a message of zeros, which SIKE rejects.
  using Message = typename decltype(all)::Message;
  all.messages[1] = Message::from_bytes(typename Message::Bytes{}).value();
  all.keys[2] = all.keys[0];
  std::vector<typename TestType::SharedSecret> alone;
  alone.reserve(longest);
  for (std::size_t i = 0; i < longest; ++i)
    alone.push_back(all.finish(all.keys[i], all.messages[i]));
  CHECK(alone[0] == all.first_secret);

  // Each rotation moves every item to the next lane.
  for (std::size_t length = 0; length <= longest; ++length) {
    const auto before = all;
    const auto secrets =
        all.finish(std::span(all.keys).first(length), std::span(all.messages).first(length));
    CHECK(std::ranges::equal(secrets, std::span(alone).first(length)));
    CHECK((all.keys == before.keys && all.messages == before.messages));
    std::ranges::rotate(all.keys, all.keys.begin() + 1);
    std::ranges::rotate(all.messages, all.messages.begin() + 1);
    std::ranges::rotate(alone, alone.begin() + 1);
  }
}

TEMPLATE_LIST_TEST_CASE("secrets are wiped when they die, and never printed", "", KeyTypes) {
  const auto check = []<class Value>(const Value& value) {
    CHECK(Catch::Detail::stringify(value) == "<secret>");
    CHECK(Catch::Detail::stringify(value.to_bytes()) == "<secret>");
    CHECK(Catch::Detail::stringify(to_hex(value.to_bytes())) == "<secret>");

    alignas(Value) std::array<std::uint8_t, sizeof(Value)> storage{};
    const volatile std::uint8_t* const bytes = storage.data();
    const auto zeros = [&] { return std::size_t(std::count(bytes, bytes + storage.size(), 0)); };
    Value* const copy = new (storage.data()) Value(value);
    CHECK(zeros() < storage.size());
    copy->~Value();
    CHECK(zeros() == storage.size());
  };
  const auto all = exchanges<TestType>(2);
  check(all.keys[0]);
  check(all.first_secret);
}

TEMPLATE_LIST_TEST_CASE("sixteen threads share one key", "[native][threads]", Protocols) {
  const auto all = exchanges<TestType>(2);
  const std::vector keys(2 * TestType::lanes, all.keys[0]);
  const std::vector messages(keys.size(), all.messages[0]);
  std::array<bool, 16> right{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(right.size());
    for (bool& result : right) {
      threads.emplace_back([&] {
        result = all.finish(keys[0], messages[0]) == all.first_secret &&
                 all.finish(keys, messages, Threads{2}).back() == all.first_secret;
      });
    }
  }
  CHECK(std::ranges::count(right, true) == 16);
}

TEMPLATE_LIST_TEST_CASE("a forked child has randomness of its own", "[native]", Protocols) {
  // Several keys, since one toy key may repeat by chance.
  const auto fresh = [] {
    const auto all = Exchanges<TestType>::start(4, SystemRandom{}).value();
    Bytes bytes = bytes_of(all.finish(all.keys, all.messages, Threads{2})[0]);
    for (const auto& key : all.keys) std::ranges::copy(key.to_bytes(), std::back_inserter(bytes));
    return bytes;
  };
  Bytes of_child = fresh();  // Whatever state there might be is now set up.
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork();
  REQUIRE(child >= 0);
  const Bytes own = fresh();
  if (child == 0) _exit(write(ends[1], own.data(), own.size()) < 0 ? 1 : 0);

  close(ends[1]);
  CHECK(read(ends[0], of_child.data(), of_child.size()) == std::ssize(own));
  CHECK(of_child != own);
  close(ends[0]);
  waitpid(child, nullptr, 0);
}
