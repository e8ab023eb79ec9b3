// Instructions per CSIDH-512 action. Only for Bochs, whose time-stamp counter counts instructions.
#include <isosimd/protocol/csidh.hpp>

#include <array>
#include <cstdint>
#include <cstdio>
#include <vector>

using Nike = isosimd::Csidh<isosimd::Csidh512>;

namespace {

template <class Work>
bool count(const char* name, std::size_t actions, Work work) {
  const auto start = __builtin_ia32_rdtsc();
  const bool done = work().has_value();
  const auto instructions = static_cast<double>(__builtin_ia32_rdtsc() - start);
  std::printf("%s: %.1f million instructions an action\n", name,
              instructions / static_cast<double>(actions) / 1e6);
  return done;
}

}  // namespace

int main() {
  std::vector<Nike::SecretKey> keys;
  for (std::uint8_t i = 0; i < 8; ++i) {
    keys.push_back(Nike::SecretKey::from_seed(std::array<std::uint8_t, 32>{i}));
  }
  const bool done =
      count("CSIDH-512, batch of 8", 8, [&] { return Nike::public_key_batch(keys); }) &&
      count("CSIDH-512, single", 1, [&] { return Nike::public_key(keys[0]); });
  return done ? 0 : 1;
}
