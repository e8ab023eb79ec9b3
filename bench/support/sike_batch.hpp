// One full batch of each of SIKE's operations, ready to be timed.
#pragma once

#include <support/race.hpp>
#include <support/seeded_random.hpp>
#include <vector>

namespace support {

template <class Kem>
class SikeBatch {
 public:
  SikeBatch() {
    for (const auto& pair : Kem::generate_batch(Kem::lanes, random_).value()) {
      public_keys_.push_back(pair.public_key);
      secret_keys_.push_back(pair.secret_key);
    }
    for (const auto& sent : Kem::encapsulate_batch(public_keys_, random_).value()) {
      ciphertexts_.push_back(sent.ciphertext);
    }
  }

  void generate() { keep(Kem::generate_batch(Kem::lanes, random_)); }
  void encapsulate() { keep(Kem::encapsulate_batch(public_keys_, random_)); }
  void decapsulate() { keep(Kem::decapsulate_batch(secret_keys_, ciphertexts_)); }

 private:
  SeededRandom random_;
  std::vector<typename Kem::PublicKey> public_keys_;
  std::vector<typename Kem::SecretKey> secret_keys_;
  std::vector<typename Kem::Ciphertext> ciphertexts_;
};

}  // namespace support
