// Runs a batch of CSIDH-512 key exchanges, checks that both sides agree, and prints their rate.
#include <isosimd/protocol/csidh.hpp>

#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

using Nike = isosimd::Csidh<isosimd::Csidh512>;

namespace {

struct Side {
  std::vector<Nike::SecretKey> secret_keys;
  std::vector<Nike::PublicKey::Bytes> sent;

  explicit Side(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      secret_keys.push_back(Nike::SecretKey::generate().value());
    for (const auto& key : Nike::public_key_batch(secret_keys).value())
      sent.push_back(key.to_bytes());
  }

  [[nodiscard]] std::vector<Nike::SharedSecret> answer(const Side& peer) const {
    std::vector<Nike::PublicKey> received;
    for (const auto& key : Nike::validate_batch(peer.sent)) received.push_back(key.value());
    return Nike::derive_batch(secret_keys, received).value();
  }
};

}  // namespace

int main() {
  const std::size_t count = 2 * Nike::lanes;
  std::printf("Csidh<Csidh512, Oayt, Combined, %s>\n", isosimd::Fp<isosimd::P511>::name().c_str());

  const auto start = std::chrono::steady_clock::now();
  const Side alice(count);
  const Side bob(count);
  const bool agree = alice.answer(bob) == bob.answer(alice);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  if (!agree) {
    std::puts("The two sides DISAGREE.");
    return 1;
  }
  const double rate = static_cast<double>(count) / elapsed.count();
  std::printf("%zu key exchanges, and both sides agree on every one.\n", count);
  std::printf("%.1f exchanges per second on one thread. An exchange is both sides' work:\n", rate);
  std::printf("four group actions (%.1f per second) and two validations.\n", 4 * rate);
  return 0;
}
