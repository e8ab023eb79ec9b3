// Feeds every decoder. Whatever one accepts must encode to the same value again.
#include <isosimd/field/text.hpp>
#include <isosimd/isosimd.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "../protocol/sike/toy.hpp"
#include "../protocol/toy_sets.hpp"
#include "input.hpp"

namespace {

using namespace isosimd;
using test::expect;
using test::Input;

template <class Value>
void value(Input input) {
  const auto padded = Input(input).take<typename Value::Bytes>();
  if (input.rest.size() != padded.size())
    expect(Value::from_bytes(input.rest).error() == Error::wrong_length, "the length is checked");
  if (const auto decoded = Value::from_bytes(padded))
    expect(decoded->to_bytes() == padded, "a value has one encoding");
}

void packed_key(Input input) {
  using Key = Csidh<test::ToyCsidh, Classic>::SecretKey;
  if (const auto key = Key::from_packed(input.rest))
    expect(std::ranges::equal(key->to_packed(), input.rest), "a packed key has one encoding");
}

void plain_curve(Input input) {
  using Key = NikePublicKey<test::ToyPrime>;
  const auto bytes = input.take<Key::Bytes>();
  if (const auto key = Key::from_bytes(bytes, Format::plain))
    expect(key->to_bytes(Format::plain) == bytes, "a curve has one encoding");
}

template <class F>
void element(Input input) {
  const std::array<typename F::Bytes, 1> bytes{input.take<typename F::Bytes>()};
  const auto [masked, valid] = F::from_bytes_masked(bytes);
  expect(F::from_bytes(bytes).has_value() == declassify(valid)[0], "both imports agree");
  expect(masked.to_bytes() == (declassify(valid)[0] ? bytes : decltype(bytes){}),
         "an element is kept, or becomes zero");
}

using ScalarField = Fp<test::ToySike::Prime, Lanes<1>>;
using Kem = insecure::Sike<test::ToySike, HighThroughput, ScalarField>;

/// SIKE reads the points of a key or a ciphertext only when it uses them. The input is a change.
void sike_points(Input input) {
  const auto constant = [](std::span<std::uint8_t> bytes) {
    std::ranges::fill(bytes, 0x5a);
    return true;
  };
  const auto changed = [&](auto bytes) {
    for (Input changes = input; std::uint8_t& byte : bytes) byte ^= changes.byte();
    return bytes;
  };
  static const auto pair = Kem::generate(constant).value();
  static const auto sent = Kem::encapsulate(pair.public_key, constant).value();
  const auto ciphertext = Kem::Ciphertext::from_bytes(changed(sent.ciphertext.to_bytes())).value();
  expect((Kem::decapsulate(pair.secret_key, ciphertext) == sent.shared_secret) ==
             (ciphertext == sent.ciphertext),
         "only the true ciphertext gives the secret");
  if (const auto key = Kem::PublicKey::from_bytes(changed(pair.public_key.to_bytes())))
    expect(Kem::encapsulate(*key, constant).has_value(), "any key can be encapsulated to");
}

std::string_view text_of(Input input) {
  return {reinterpret_cast<const char*>(input.rest.data()), input.rest.size()};
}

template <std::size_t N>
void text(Input input) {
  using Bytes = std::array<std::uint8_t, N>;
  const auto check = [&](auto decode, auto encode) {
    if (const auto bytes = decode(text_of(input))) {
      expect(*decode(encode(*bytes)) == *bytes, "bytes survive their text");
    } else {
      expect(bytes.error().position <= input.rest.size(), "an error lies within the text");
    }
  };
  check(from_hex<Bytes>, [](const Bytes& bytes) { return to_hex(bytes); });
  check(from_base64<Bytes>, [](const Bytes& bytes) { return to_base64(bytes); });
}

void schedule(Input input) {
  if (const auto parsed = parse_schedule(text_of(input))) {
    const std::string written = to_text(*parsed);
    expect(to_text(parse_schedule(written).value()) == written, "a schedule survives its text");
  }
}

void formula(Input input) {
  using F = Fp2<ScalarField>;
  if (const auto x = F::parse(text_of(input))) {
    expect(F::parse(to_string(*x))->lane(0) == x->lane(0), "an element survives its text");
  } else {
    expect(x.error().position <= input.rest.size(), "an error lies within the text");
  }
}

/// Each byte picks a piece, since a fuzzer learns nothing from a comparison in constant time.
void pem(Input input) {
  constexpr std::array<std::string_view, 14> pieces{"-----BEGIN A B-----",
                                                    "-----END A B-----",
                                                    "-----BEGIN ",
                                                    "-",
                                                    "A",
                                                    "Zm9v",
                                                    "\n",
                                                    "\r",
                                                    " ",
                                                    ":",
                                                    "#",
                                                    "\\",
                                                    "\xef\xbb\xbf",
                                                    "Proc-Type:"};
  std::string text;
  for (const std::uint8_t byte : input.rest) text += pieces[byte % pieces.size()];
  std::array<std::uint8_t, 3> bytes{};
  if (const auto error = detail::PemReader(text, pieces[0]).read(bytes))
    expect(error->text.position <= text.size(), "an error lies within the text");
}

// The first is chosen by '0', with which tests/fuzz/decoders.seed begins.
constexpr std::array decoders{schedule,
                              text<3>,
                              text<4>,
                              text<5>,
                              formula,
                              pem,
                              packed_key,
                              plain_curve,
                              sike_points,
                              element<ScalarField>,
                              element<Fp2<ScalarField>>,
                              value<NikePublicKey<test::ToyPrime>>,
                              value<Csidh<Csidh512>::SecretKey>,
                              value<Csidh<test::ToyCsidh, DummyFree>::SecretKey>,
                              value<Ctidh<Ctidh512>::SecretKey>,
                              value<insecure::Sike<SikeP434>::PublicKey>,
                              value<insecure::Sike<SikeP434>::SecretKey>,
                              value<insecure::Sike<SikeP434>::Ciphertext>};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Input input{{data, size}};
  const std::size_t choice = static_cast<std::uint8_t>(input.byte() - '0') % decoders.size();
  decoders[choice](input);
  return 0;
}
