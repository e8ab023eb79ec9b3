// PEM, as hpqc writes it and as people save it.
#include <isosimd/protocol/pem.hpp>

#include <catch2/catch.hpp>
#include <string>
#include <utility>

#include "instances/nike.hpp"
#include "nike_known_answers.hpp"

using namespace isosimd;

namespace {

using Pem512 = Ctidh<Ctidh512>;

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
    text.replace(at, old.size(), fresh);
  return text;
}

}  // namespace

TEST_CASE("PEM has hpqc's type and lines of 64 digits") {
  CHECK(to_pem<Pem512>(Pem512::PublicKey::base()) ==
        "-----BEGIN CTIDH512 PUBLIC KEY-----\n" + std::string(64, 'A') + '\n' +
            std::string(22, 'A') + "==\n-----END CTIDH512 PUBLIC KEY-----\n");
  Pem512::SecretKey::Bytes exponents;
  exponents[0] = 0xff;
  const auto text = to_pem<Pem512>(Pem512::SecretKey::from_bytes(exponents).value());
  CHECK(text.reveal() == "-----BEGIN CTIDH512 PRIVATE KEY-----\n/w" + std::string(62, 'A') + '\n' +
                             std::string(35, 'A') + "=\n-----END CTIDH512 PRIVATE KEY-----\n");
}

TEST_CASE("PEM is read as people save it") {
  const auto secret = test::known_secret<Pem512>();
  const auto key = Pem512::public_key(secret).value();
  const auto secret_text = to_pem<Pem512>(secret);
  const std::string both = to_pem<Pem512>(key) + std::string(secret_text.reveal());
  for (const std::string& text :
       {both, "\xef\xbb\xbf" + both, replaced(both, "\n", "\r\n"), replaced(both, "\n", "\r"),
        replaced(both, "\n", " \t\n\n  "), replaced(both, "\n", ""),
        replaced(both, "CTIDH512 P", "ctidh512 p"), "Our keys:\n" + both + "-- \nThanks",
        both.substr(0, both.size() - 1), replaced(both, "\n-----BEGIN", "-----BEGIN"),
        replaced(both, "-----BEGIN", "\xef\xbb\xbf-----BEGIN")}) {
    CAPTURE(text);
    CHECK(public_key_from_pem<Pem512>(text).value() == key);
    CHECK(secret_key_from_pem<Pem512>(text).value() == secret);
  }
}

TEST_CASE("bad PEM names its cause") {
  using enum PemError::Cause;
  const std::string text = to_pem<Pem512>(Pem512::PublicKey::base());
  const auto error = [](const std::string& bad) {
    return public_key_from_pem<Pem512>(bad).error();
  };
  CHECK(error("").cause == no_block);
  CHECK(error(replaced(text, "-", std::string("-\0", 2))).cause == utf16);
  CHECK(error(replaced(text, "KEY-----", "KEY----")).cause == no_block);
  CHECK(error(replaced(text, "512", "511")).cause == wrong_type);
  CHECK(secret_key_from_pem<Pem512>(text).error().cause == wrong_type);
  CHECK(error(text.substr(0, 60)).cause == no_end);
  CHECK(error(replaced(text, "AA==", "")).cause == bad_text);
  CHECK_THAT(describe(error(replaced(text, "-\nA", "-\n?"))), Catch::Contains("offset 36"));
  CHECK(error(replaced(text, "-\nA", "-\nB")).key == Error::not_supersingular);
  CHECK(error(replaced(text, "END CTIDH512", "END CTIDH511")).cause == no_end);
  CHECK(error(text.substr(0, 60) + '\n' + text).cause == no_end);
  CHECK(error("\r\n\r\n" + replaced(text, "A==", "?==")).line == 5);
  CHECK_THAT(describe(error("key")), Catch::Contains("-----BEGIN CTIDH512 PUBLIC KEY-----"));
}

TEST_CASE("a key in a comment or a note is never read") {
  const auto key = Pem512::public_key(test::known_secret<Pem512>()).value();
  const std::string current = to_pem<Pem512>(key);
  const std::string retired = to_pem<Pem512>(Pem512::PublicKey::base());
  for (const std::string& before : {
           "# " + replaced(retired, "\n", "\n# ") + '\n',
           "# retired, do not use: " + retired,
           "> " + replaced(retired, "\n", "") + replaced(retired, "\n", "") + '\n',
           '-' + retired,
           replaced(retired, "-\nA", "- (retired)\nA"),
           std::string("-----BEGIN CTIDH512 PUBLIC KEY----- starts a key.\n"),
           std::string("  -----BEGIN CTIDH512 PUBLIC KEY-----\n  ...\n"),
           std::string("-----BEGIN \n"),
       }) {
    CAPTURE(before);
    CHECK(public_key_from_pem<Pem512>(before + current).value() == key);
    CHECK(!public_key_from_pem<Pem512>(before));
  }
  CHECK(public_key_from_pem<Pem512>(current + retired).value() == key);
  CHECK(public_key_from_pem<Pem512>(' ' + current + ' ' + retired).value() == key);

  for (const std::string& lax :
       {' ' + retired, replaced(retired, "\n", "") + '\n',
        replaced(retired, "END CTIDH512 PUBLIC KEY-----", "END CTIDH512 PUBLIC KEY----- old")}) {
    CHECK(public_key_from_pem<Pem512>(lax).value() == Pem512::PublicKey::base());
    CHECK(public_key_from_pem<Pem512>(lax + current).error().cause == PemError::Cause::ambiguous);
  }
}

TEST_CASE("PEM may have headers") {
  const std::string text = to_pem<Pem512>(Pem512::PublicKey::base());
  for (const std::string headers :
       {"Comment: node one\n\n", "A: not ENCRYPTED\nB: -----END \n", "Comment: one,\n  two\n\n"}) {
    const std::string saved = replaced(text, "-\nA", "-\n" + headers + 'A');
    for (const char* line_end : {"\n", "\r\n", "\r", "\n    "}) {
      CAPTURE(headers, line_end);
      CHECK(public_key_from_pem<Pem512>(replaced(saved, "\n", line_end)).value() ==
            Pem512::PublicKey::base());
    }
  }
}

TEST_CASE("PEM in another form says which") {
  const std::string text = to_pem<Pem512>(Pem512::PublicKey::base());
  const std::pair<std::string, const char*> cases[]{
      {"\n# " + text, "line 2 is commented out"},
      {replaced(text, "\n", "\\n"), "\\n"},
      {"KEY=\"" + replaced(text, "\n", "\\n"), "\\n"},
      {replaced(text, "\n", " "), "space"},
      {replaced(text, "-\nA", "-\nProc-Type: 4,ENCRYPTED\nDEK-Info: X,00\n\nA"), "encrypted"},
      {replaced(text, "CTIDH512", "CTIDH512-X25519"), "hybrid"},
      {replaced(text, "CTIDH512", "x448-ctidh512"), "hybrid"},
      {replaced(text, "CTIDH512", "CTIDH512TUNED"), "another type"},
  };
  for (const auto& [bad, words] : cases)
    CHECK_THAT(describe(public_key_from_pem<Pem512>(bad).error()), Catch::Contains(words));
}
