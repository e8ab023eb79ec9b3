// PEM, as hpqc writes it and as people save it.
#include <isosimd/protocol/pem.hpp>

#include <catch2/catch.hpp>
#include <string>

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
        both.substr(0, both.size() - 1)}) {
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
  CHECK(error(replaced(text, "-", std::string("-\0", 2))).cause == no_block);
  CHECK(error(replaced(text, "512", "511")).cause == wrong_type);
  CHECK(secret_key_from_pem<Pem512>(text).error().cause == wrong_type);
  CHECK(error(text.substr(0, 60)).cause == no_end);
  CHECK(error(replaced(text, "AA==", "")).cause == bad_text);
  CHECK_THAT(describe(error(replaced(text, "-\nA", "-\n?"))), Catch::Contains("offset 36"));
  CHECK(error(replaced(text, "-\nA", "-\nB")).key == Error::not_supersingular);
  CHECK_THAT(describe(error("key")), Catch::Contains("-----BEGIN CTIDH512 PUBLIC KEY-----"));
}
