// SIKE beside liboqs's x86-64 assembly, after an exchange with it in each direction.
#include <oqs/oqs.h>

#include <array>
#include <cstdio>
#include <memory>
#include <protocol/sike/instances.hpp>
#include <string>
#include <support/sike_batch.hpp>
#include <vector>

using namespace isosimd;

namespace {

/// liboqs, with one key pair and one encapsulation.
template <class Kem>
struct Peer {
  std::unique_ptr<OQS_KEM, void (*)(OQS_KEM*)> kem;
  typename Kem::PublicKey::Bytes public_key{};
  typename Kem::SecretKey::Bytes secret_key;
  typename Kem::Ciphertext::Bytes ciphertext{};
  typename Kem::SharedSecret::Bytes secret;

  explicit Peer(const std::string& name) : kem(OQS_KEM_new(name.c_str()), OQS_KEM_free) {}

  void generate() { kem->keypair(public_key.data(), secret_key.data()); }
  void encapsulate() { kem->encaps(ciphertext.data(), secret.data(), public_key.data()); }
  void decapsulate() { kem->decaps(secret.data(), ciphertext.data(), secret_key.data()); }

  template <class Ours>
  bool agrees_with() {
    const auto pair = Ours::generate().value();
    public_key = pair.public_key.to_bytes();
    encapsulate();
    const auto received =
        Ours::decapsulate(pair.secret_key, Ours::Ciphertext::from_bytes(ciphertext).value());
    if (received.to_bytes() != secret) return false;

    generate();
    const auto sent = Ours::encapsulate(Ours::PublicKey::from_bytes(public_key).value()).value();
    ciphertext = sent.ciphertext.to_bytes();
    decapsulate();
    return sent.shared_secret.to_bytes() == secret;
  }
};

template <class Params>
bool race_set() {
  using Latency = insecure::Sike<Params, LowLatency>;
  using Throughput = insecure::Sike<Params, HighThroughput>;
  const std::string bits = std::to_string(Params::Prime::bits);
  Peer<Latency> peer("SIKE-p" + bits);
  if (!peer.kem || !peer.template agrees_with<Latency>() ||
      !peer.template agrees_with<Throughput>()) {
    std::fprintf(stderr, "liboqs lacks SIKEp%s, or disagrees about a shared secret\n",
                 bits.c_str());
    return false;
  }
  support::SikeBatch<Latency> one;
  support::SikeBatch<Throughput> many;
  const auto race = [&](const std::string& operation, auto run) {
    support::race("SIKEp" + bits + " " + operation,
                  {{"liboqs", 1, [&] { run(peer); }},
                   {"LowLatency", 1, [&] { run(one); }},
                   {"HighThroughput", Throughput::lanes, [&] { run(many); }}});
  };
  race("key generation", [](auto& side) { side.generate(); });
  race("encapsulation", [](auto& side) { side.encapsulate(); });
  race("decapsulation", [](auto& side) { side.decapsulate(); });
  return true;
}

}  // namespace

int main() {
  return race_set<SikeP434>() && race_set<SikeP503>() && race_set<SikeP610>() &&
                 race_set<SikeP751>()
             ? 0
             : 1;
}
