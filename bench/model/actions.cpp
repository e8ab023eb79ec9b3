// Instructions per CSIDH-512 action and SIKE operation. Only for Bochs, whose time-stamp counter
// counts instructions.
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/sike.hpp>

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

using Nike = isosimd::Csidh<isosimd::Csidh512>;

namespace {

template <class Work>
bool count(const std::string& name, std::size_t actions, Work work) {
  const auto start = __builtin_ia32_rdtsc();
  const bool done = work().has_value();
  const auto instructions = static_cast<double>(__builtin_ia32_rdtsc() - start);
  std::printf("%s: %.2f million instructions an item\n", name.c_str(),
              instructions / static_cast<double>(actions) / 1e6);
  return done;
}

template <class Kem>
bool count_kem(const std::string& name) {
  // The first calls also make the tables.
  const auto pair = Kem::generate().value();
  const std::vector keys(Kem::lanes, pair.public_key);
  const std::vector ciphertexts(Kem::lanes, Kem::encapsulate(keys[0]).value().ciphertext);
  static_cast<void>(Kem::decapsulate(pair.secret_key, ciphertexts[0]));
  return count(name + ", key generation", Kem::lanes,
               [] { return Kem::generate_batch(Kem::lanes); }) &&
         count(name + ", encapsulation", Kem::lanes,
               [&] { return Kem::encapsulate_batch(keys); }) &&
         count(name + ", decapsulation", Kem::lanes,
               [&] { return Kem::decapsulate_batch(pair.secret_key, ciphertexts); });
}

template <class Params>
bool count_sike() {
  using namespace isosimd;
  using EightWays = Fp<typename Params::Prime, Lanes<8>>;
  const std::string name = "SIKEp" + std::to_string(Params::Prime::bits);
  return count_kem<insecure::Sike<Params, HighThroughput>>(name + " HighThroughput") &&
         count_kem<insecure::Sike<Params, LowLatency>>(name + " LowLatency") &&
         count_kem<insecure::Sike<Params, LowLatency, EightWays>>(name + " on eight ways");
}

}  // namespace

int main() {
  std::vector<Nike::SecretKey> keys;
  for (std::uint8_t i = 0; i < 8; ++i) {
    keys.push_back(Nike::SecretKey::from_seed(std::array<std::uint8_t, 32>{i}));
  }
  const bool done =
      count("CSIDH-512, batch of 8", 8, [&] { return Nike::public_key_batch(keys); }) &&
      count("CSIDH-512, single", 1, [&] { return Nike::public_key(keys[0]); }) &&
      count_sike<isosimd::SikeP434>() && count_sike<isosimd::SikeP751>();
  return done ? 0 : 1;
}
