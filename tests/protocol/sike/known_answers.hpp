// Regenerates NIST's known-answer file for a SIKE parameter set.
#pragma once

#include <algorithm>
#include <catch2/catch.hpp>
#include <cctype>
#include <cstddef>
#include <numeric>
#include <string>
#include <support/nist_random.hpp>
#include <support/sha256.hpp>
#include <vector>

namespace test {

/// The SHA-256 of the whole file of 100 records, by the prime's length.
inline std::string known_answer_digest(int bits) {
  if (bits == 434) return "03b85f6bef36ce6d394db4338e39fd06a2fd1896c6dbab33525ddddd75fa98d6";
  if (bits == 503) return "d04083a6ecaa5375c3d61246109b3996cbfb8cd4a55c54dc2cbb65a62cb418d9";
  if (bits == 610) return "05a94386b751f4bb89660bc70544aafe273bd595ebd60043c4a08a66b40a4d31";
  return "62f3f5b74ccfbaf22b0d7faef6e84a950781357c1da4407988aed732569480d2";
}

inline const std::string first_record_of_p503 =
    "65277000dda83dded3977d74159ff9c6f4b17775dc3ff1e99ce600d0dd2c9b39";

/// The SHA-256 of the file up to record `count`. Checks that each ciphertext decapsulates.
template <class Kem>
std::string regenerated_digest(std::size_t count) {
  support::NistRandom::Seed entropy;
  std::iota(entropy.begin(), entropy.end(), std::uint8_t{0});
  support::NistRandom master(entropy);
  std::vector<support::NistRandom::Seed> seeds(count);
  std::vector<support::NistRandom> generators;
  for (auto& seed : seeds) {
    master(seed);
    generators.emplace_back(seed);
  }
  // Each record has a generator of its own.
  const auto drawing = [&](std::size_t calls_per_record) {
    return [&generators, calls_per_record,
            call = std::size_t{0}](std::span<std::uint8_t> bytes) mutable {
      return generators.at(call++ / calls_per_record)(bytes);
    };
  };

  std::vector<typename Kem::PublicKey> public_keys;
  std::vector<typename Kem::SecretKey> secret_keys;
  for (const auto& pair : Kem::generate_batch(count, drawing(2)).value()) {
    public_keys.push_back(pair.public_key);
    secret_keys.push_back(pair.secret_key);
  }
  const auto sent = Kem::encapsulate_batch(public_keys, drawing(1)).value();
  std::vector<typename Kem::Ciphertext> ciphertexts;
  ciphertexts.reserve(count);
  for (const auto& encapsulation : sent) ciphertexts.push_back(encapsulation.ciphertext);
  const auto received = Kem::decapsulate_batch(secret_keys, ciphertexts).value();

  const auto line = [](const std::string& name, std::span<const std::uint8_t> bytes) {
    std::string digits = support::hex(bytes);
    for (char& digit : digits) digit = static_cast<char>(std::toupper(digit));
    return name + " = " + digits + "\r\n";
  };
  std::string file = "# SIKEp" + std::to_string(Kem::Field::Prime::bits) + "\r\n\r\n";
  for (std::size_t i = 0; i < count; ++i) {
    CHECK(received[i] == sent[i].shared_secret);
    file += "count = " + std::to_string(i) + "\r\n" + line("seed", seeds[i]) +
            line("pk", public_keys[i].to_bytes()) + line("sk", secret_keys[i].to_bytes()) +
            line("ct", ciphertexts[i].to_bytes()) + line("ss", received[i].to_bytes()) + "\r\n";
  }
  return support::sha256(file);
}

}  // namespace test
