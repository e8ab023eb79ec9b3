// Any key, message and signature get a verdict, and none but a signed message is accepted.
//
// An input is the key's length and the signature's, in two bytes each, and then the key, the
// signature and the message. Random bytes would all fail early, so mutations keep starting from the
// tests' own signatures.
#include <isosimd/protocol/sqisign.hpp>

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "../protocol/sqisign/own_message.hpp"
#include "../support/hex.hpp"
#include "input.hpp"

#ifndef FUZZ_LEVEL
#define FUZZ_LEVEL 1
#endif

using namespace isosimd;
using support::Bytes;
using test::expect;

namespace {

using Params = std::tuple_element_t<FUZZ_LEVEL / 2, std::tuple<Sqisign1, Sqisign3, Sqisign5>>;
// One lane compiles soonest. The fuzzer `expressions` compares the other layouts with it.
using OneLane = Fp<Params::Prime, Lanes<1>>;
using Scheme = Sqisign<Params, OneLane, OneLane>;

/// Each part has an allocation of its own, so that AddressSanitizer sees a read past its end.
struct Case {
  Bytes key;
  Bytes signature;
  Bytes message;
  bool is_signed = false;

  static Case parse(test::Input input) {
    const auto length = [&] {
      const auto [low, high] = input.take<std::array<std::uint8_t, 2>>();
      return low + std::size_t{256} * high;
    };
    const auto part = [&](std::size_t size) {
      const auto bytes = input.rest.first(std::min(size, input.rest.size()));
      input.rest = input.rest.subspan(bytes.size());
      return Bytes(bytes.begin(), bytes.end());
    };
    const std::size_t key_size = length();
    const std::size_t signature_size = length();
    return {part(key_size), part(signature_size), part(SIZE_MAX)};
  }

  [[nodiscard]] Bytes to_input() const {
    Bytes input;
    for (const std::size_t size : {key.size(), signature.size()}) {
      input.push_back(static_cast<std::uint8_t>(size));
      input.push_back(static_cast<std::uint8_t>(size >> 8));
    }
    for (const Bytes& part : {key, signature, message})
      input.insert(input.end(), part.begin(), part.end());
    return input;
  }
};

const std::vector<Case> seeds = [] {
  std::vector<Case> cases;
  for (const auto& own : test::sqisign::own_signatures) {
    if (own.level != FUZZ_LEVEL) continue;
    const Case seed{support::unhex(own.key), support::unhex(own.signature), message_of(own),
                    own.verdict == Verdict::valid};
    const Case parsed = Case::parse({seed.to_input()});
    expect(Scheme::examine(parsed.key, parsed.message, parsed.signature) == own.verdict,
           "a seed gets its verdict");
    cases.push_back(seed);
  }
  return cases;
}();

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned random) {
  if (random % 2 == 0) {
    const Bytes seed = seeds[random / 2 % seeds.size()].to_input();
    size = std::min(seed.size(), room);
    std::copy_n(seed.begin(), size, data);
  }
  return LLVMFuzzerMutate(data, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Case input = Case::parse({{data, size}});
  const Verdict verdict = Scheme::examine(input.key, input.message, input.signature);

  Verdict fault = Scheme::check_key(input.key);
  if (fault == Verdict::valid) fault = Scheme::check_signature(input.signature);
  const bool is_malformed = verdict != Verdict::valid && verdict < Verdict::no_basis;
  expect(fault == (is_malformed ? verdict : Verdict::valid), "the checks name what is malformed");

  // The signature may differ from the signer's, since signatures are malleable.
  const bool was_signed = std::ranges::any_of(seeds, [&](const Case& seed) {
    return seed.is_signed && seed.key == input.key && seed.message == input.message;
  });
  expect(verdict != Verdict::valid || was_signed, "only a signed message is accepted");
  return 0;
}
// NOLINTEND(readability-identifier-naming)
