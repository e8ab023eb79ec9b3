// Verifies all rounds of a proof that someone knows the exponents behind a public key, in one
// batch. The scheme is a sketch of SeaSign (De Feo and Galbraith, 2019). It lacks the wide masks
// and the rejection step that keep the responses from revealing the secret, so it is no signature.
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/simd/shake.hpp>

#include <chrono>
#include <cstdio>
#include <random>
#include <vector>

namespace {

using Group = isosimd::ClassGroup<isosimd::P511>;
using Key = Group::PublicKey;
constexpr std::size_t rounds = 32;
constexpr int secret_bound = 2;
constexpr int mask_bound = 5;

struct Proof {
  std::array<std::uint8_t, rounds / 8> challenge;
  std::vector<Group::Exponents> responses;

  [[nodiscard]] bool asks(std::size_t round) const {
    return (challenge[round / 8] >> round % 8 & 1) != 0;
  }
};

auto challenge_for(const Key& key, const std::vector<Key>& commitments) {
  isosimd::Shake256 hash;
  hash.absorb(key.to_bytes());
  for (const Key& commitment : commitments) hash.absorb(commitment.to_bytes());
  decltype(Proof::challenge) challenge{};
  hash.squeeze(challenge);
  return challenge;
}

Group::Exponents random_exponents(int bound) {
  std::random_device random;
  Group::Exponents exponents;
  for (auto& exponent : exponents) exponent = std::uniform_int_distribution(-bound, bound)(random);
  return exponents;
}

/// A real prover's exponents are secret, and must not go through a `_vartime` function.
Proof prove(const Group::Exponents& secret, const Key& key) {
  Proof proof{};
  while (proof.responses.size() < rounds) proof.responses.push_back(random_exponents(mask_bound));
  proof.challenge = challenge_for(
      key, Group::act_batch_vartime(proof.responses, Key::base(), isosimd::Threads{0}));
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; proof.asks(round) && i < secret.size(); ++i)
      proof.responses[round][i] -= secret[i];
  }
  return proof;
}

/// Each response leads to its round's commitment, from the base curve or from the key. The limit
/// is the norm of the longest honest response, which bounds the time that a forged one takes.
bool verify(const Proof& proof, const Key& key) {
  std::vector<Key> starts;
  while (starts.size() < rounds) starts.push_back(proof.asks(starts.size()) ? key : Key::base());
  const isosimd::NormLimit limit{(mask_bound + secret_bound) * Group::primes.size()};
  const auto commitments =
      Group::act_batch_vartime(proof.responses, starts, isosimd::Threads{0}, limit);
  return commitments && challenge_for(key, *commitments) == proof.challenge;
}

}  // namespace

int main() {
  const auto secret = random_exponents(secret_bound);
  const Key key = Group::act_vartime(secret, Key::base());
  const Proof proof = prove(secret, key);

  const auto start = std::chrono::steady_clock::now();
  const bool holds = verify(proof, key);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::printf("%zu rounds %s in %.2f s.\n", rounds, holds ? "hold" : "fail", time.count());
  return holds && !verify(proof, key.twist()) ? 0 : 1;
}
