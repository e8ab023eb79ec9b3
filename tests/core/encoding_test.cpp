// Hexadecimal and base64: the vectors of RFC 4648, every character, and text as people paste it.
#include <isosimd/core/encoding.hpp>

#include <array>
#include <catch2/catch.hpp>
#include <string>

#include "support/hex.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using enum TextError::Cause;

namespace {

template <std::size_t N>
using Array = std::array<std::uint8_t, N>;

constexpr Array<4> foob{'f', 'o', 'o', 'b'};

}  // namespace

TEST_CASE("Base64 gives the vectors of RFC 4648") {
  constexpr Array<6> foobar{'f', 'o', 'o', 'b', 'a', 'r'};
  const std::array texts{"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
  for (std::size_t size = 0; size <= 6; ++size) {
    CHECK(to_base64(std::span(foobar).first(size)) == texts[size]);
  }
}

TEMPLATE_TEST_CASE_SIG("Secrets survive a round trip through text", "", ((std::size_t N), N), 64,
                       74, 255) {
  SecretBytes<N> secret;
  support::SeededRandom()(secret);
  CHECK(to_hex(secret).reveal() == support::hex(secret));
  CHECK(from_hex<SecretBytes<N>>(to_hex(secret).reveal()).value() == secret);
  CHECK(from_base64<SecretBytes<N>>(to_base64(secret).reveal()).value() == secret);
  CHECK(Catch::Detail::stringify(to_hex(secret)) == "<secret>");
}

TEST_CASE("Exactly the digits of each alphabet are accepted, with their values") {
  const std::string base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (int code = 0; code < 256; ++code) {
    CAPTURE(code);
    const auto c = static_cast<char>(code);
    const auto nibble = from_hex<Array<1>>(std::string{'0', c});
    REQUIRE(nibble.has_value() == (std::isxdigit(code) != 0));
    if (nibble) CHECK(nibble->back() == std::stoi(std::string{c}, nullptr, 16));
    const std::string text{'A', 'A', 'A', c};
    const auto sextet = from_base64<Array<3>>(text);
    REQUIRE(sextet.has_value() == (base64.find(c) != std::string::npos));
    if (sextet) CHECK((sextet->back() == base64.find(c) && to_base64(*sextet) == text));
  }
}

TEST_CASE("Letter case, white space, line ends and a byte order mark change nothing") {
  for (const char* text : {"666f6F62", " \t666F6F62\r\n\r\n", "666f \r\n  6f62\n", "666\rf6f62",
                           "\xef\xbb\xbf 666f6f62", "66 6f\t6f  62"}) {
    CHECK(from_hex<Array<4>>(text).value() == foob);
  }
  for (const char* text : {"Zm9vYg==", "Zm9vYg", "  Zm9v\r\nYg=\r\n=\r\n"}) {
    CHECK(from_base64<Array<4>>(text).value() == foob);
  }
}

TEST_CASE("Anything else is refused with its position") {
  const auto hex = [](std::string_view text) { return from_hex<Array<4>>(text).error(); };
  CHECK(hex("") == TextError{too_short, 0});
  CHECK(hex(" 666f6f6\n") == TextError{too_short, 8});
  CHECK(hex("666f6f620") == TextError{too_long, 8});
  CHECK(hex("666f6f62\n666f6f62") == TextError{too_long, 9});
  CHECK(hex("0x666f6f62") == TextError{bad_character, 1});
  CHECK(hex("666 f6f62") == TextError{bad_character, 3});
  CHECK(hex("666f6f62=") == TextError{bad_character, 8});
  CHECK(hex({"666f6f62\0", 9}) == TextError{bad_character, 8});
  CHECK_THAT(describe(hex("  666g6f62")), Catch::Contains("offset 5"));

  const auto base64 = [](std::string_view text) { return from_base64<Array<4>>(text).error(); };
  CHECK(base64("Zm8=") == TextError{too_short, 3});
  CHECK(base64("Zm9vYmE=") == TextError{too_long, 6});
  CHECK(base64("Zm9vYg==A") == TextError{too_long, 8});
  CHECK(base64("Zm9vYh==") == TextError{bad_padding, 5});
  CHECK(base64("Zm9vYg=") == TextError{bad_padding, 7});
  CHECK(base64("Zm9vYg===") == TextError{bad_padding, 8});
  CHECK(base64("Zm9v Yg==") == TextError{bad_character, 4});
  CHECK(base64("Zm-vYg==") == TextError{bad_character, 2});
}
