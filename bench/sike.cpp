// SIKE's whole operations in each variant: beside liboqs's assembly, and on several cores. They are
// Tables 5 and 6 of "Highly Vectorized SIKE for AVX-512".
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "protocol/sike/instances.hpp"
#include "support/add.hpp"
#include "support/peers.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using insecure::Sike;
using support::add_with;

namespace {

/// One full batch of each operation.
template <class Kem>
class Batch {
 public:
  explicit Batch(std::size_t cores = 1) {
    if (cores > detail::available_cores())
      throw support::Unavailable("needs " + std::to_string(cores) + " cores");
    for (const auto& pair : generate().value()) {
      public_keys_.push_back(pair.public_key);
      secret_keys_.push_back(pair.secret_key);
    }
    for (const auto& sent : encapsulate().value()) ciphertexts_.push_back(sent.ciphertext);
  }

  auto generate() { return Kem::generate_batch(Kem::lanes, random_); }
  auto encapsulate() { return Kem::encapsulate_batch(public_keys_, random_); }
  auto decapsulate() { return Kem::decapsulate_batch(secret_keys_, ciphertexts_); }

 private:
  support::SeededRandom random_;
  std::vector<typename Kem::PublicKey> public_keys_;
  std::vector<typename Kem::SecretKey> secret_keys_;
  std::vector<typename Kem::Ciphertext> ciphertexts_;
};

/// liboqs with one key pair and one ciphertext, after an exchange with it in each direction.
template <class Params>
class Liboqs {
 public:
  Liboqs() {
    const support::Library library(support::peer_path("ISOSIMD_LIBOQS") + "/lib", "liboqs");
    const std::string name = "SIKE-p" + std::to_string(Params::Prime::bits);
    kem_ = {library.function<void*(const char*)>("OQS_KEM_new")(name.c_str()),
            library.function<void(void*)>("OQS_KEM_free")};
    if (!kem_) throw std::runtime_error("liboqs lacks " + name);
    generate_ = library.function<Generate>("OQS_KEM_keypair");
    encapsulate_ = library.function<Encapsulate>("OQS_KEM_encaps");
    decapsulate_ = library.function<Decapsulate>("OQS_KEM_decaps");
    if (!agrees()) throw std::runtime_error("liboqs disagrees about a shared secret");
  }

  int generate() { return generate_(kem_.get(), public_key_.data(), secret_key_.data()); }
  int encapsulate() {
    return encapsulate_(kem_.get(), ciphertext_.data(), secret_.data(), public_key_.data());
  }
  int decapsulate() {
    return decapsulate_(kem_.get(), secret_.data(), ciphertext_.data(), secret_key_.data());
  }

 private:
  using Kem = Sike<Params, LowLatency>;
  using Byte = std::uint8_t;
  using Generate = int(const void* kem, Byte* public_key, Byte* secret_key);
  using Encapsulate = int(const void* kem, Byte* ciphertext, Byte* secret, const Byte* public_key);
  using Decapsulate = int(const void* kem, Byte* secret, const Byte* ciphertext, const Byte* key);

  bool agrees() {
    const auto pair = Kem::generate().value();
    public_key_ = pair.public_key.to_bytes();
    encapsulate();
    const auto received = Kem::Ciphertext::from_bytes(ciphertext_).value();
    if (Kem::decapsulate(pair.secret_key, received).to_bytes() != secret_) return false;

    generate();
    const auto sent = Kem::encapsulate(Kem::PublicKey::from_bytes(public_key_).value()).value();
    ciphertext_ = sent.ciphertext.to_bytes();
    decapsulate();
    return sent.shared_secret.to_bytes() == secret_;
  }

  std::shared_ptr<void> kem_;
  Generate* generate_;
  Encapsulate* encapsulate_;
  Decapsulate* decapsulate_;
  typename Kem::PublicKey::Bytes public_key_{};
  typename Kem::SecretKey::Bytes secret_key_;
  typename Kem::Ciphertext::Bytes ciphertext_{};
  typename Kem::SharedSecret::Bytes secret_;
};

/// Two unrelated calls share nothing, so no schedule on two cores can gain more than they do.
template <class Params>
struct TwoCallers {
  Batch<Sike<Params, LowLatency>> first{2};
  Batch<Sike<Params, LowLatency>> second{2};
};

template <class Params, class Operation>
void add_operation(const std::string& name, Operation run) {
  using Single = Batch<Sike<Params, LowLatency>>;
  using Batched = Sike<Params, HighThroughput>;
  constexpr int bits = Params::Prime::bits;
  const std::string row = "/SIKEp" + std::to_string(bits) + " " + name + "/";
  add_with<Liboqs<Params>>("sike" + row + "liboqs", 1, run);
  add_with<Batch<Batched>>("sike" + row + "HighThroughput", Batched::lanes, run);
  add_with<Single>("sike" + row + "LowLatency", 1, run);

  // The performance page shows the shortest and the longest prime.
  const std::string cores = (bits == 434 || bits == 751 ? "cores" : "more_cores") + row;
  add_with<Single>(cores + "LowLatency", 1, run);
  add_with<Batch<Sike<Params, MultiCore<2>>>>(cores + "`MultiCore<2>`", 1, run, 2U);
  add_with<Batch<Sike<Params, MultiCore<3>>>>(cores + "`MultiCore<3>`", 1, run, 3U);
  add_with<Batch<Sike<Params, MultiCore<4>>>>(cores + "`MultiCore<4>`", 1, run, 4U);
  add_with<TwoCallers<Params>>(cores + "Two calls at once", 2, [run](auto& callers) {
    const std::jthread other([&] { static_cast<void>(run(callers.second)); });
    return run(callers.first);
  });
}

template <class Params>
bool add_set() {
  add_operation<Params>("key generation", [](auto& side) { return side.generate(); });
  add_operation<Params>("encapsulation", [](auto& side) { return side.encapsulate(); });
  add_operation<Params>("decapsulation", [](auto& side) { return side.decapsulate(); });
  return true;
}

[[maybe_unused]] const bool registered =
    add_set<SikeP434>() && add_set<SikeP503>() && add_set<SikeP610>() && add_set<SikeP751>();

}  // namespace
