// Every CSIDH and CTIDH instantiation, beside highctidh's assembly.
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "support/add.hpp"
#include "support/nike_inputs.hpp"
#include "support/peers.hpp"

using namespace isosimd;
using support::add_with;
using support::NikeInputs;

namespace {

/// One of highctidh's sets (511, 512, 1024 or 2048), with a key pair.
class Highctidh {
 public:
  explicit Highctidh(int set) {
    const std::string name = "highctidh_" + std::to_string(set);
    const support::Library library(support::peer_path("ISOSIMD_HIGHCTIDH"), name);
    action_ = library.function<Action>(name + "_action");
    validate_ = library.function<bool(const void*)>(name + "_validate");
    library.function<void(void*)>(name + "_csidh_private")(&secret_);
    const Buffer base_curve;
    action_(&public_, &base_curve, &secret_);
  }

  /// One group action, without validation.
  [[nodiscard]] auto derive() const {
    Buffer shared;
    action_(&shared, &public_, &secret_);
    return shared;
  }

  [[nodiscard]] bool validate() const {
    if (!validate_(&public_)) throw std::runtime_error("highctidh refuses its own key");
    return true;
  }

 private:
  using Action = void(void* out, const void* in, const void* secret);
  /// Holds a key of any set.
  struct alignas(64) Buffer {
    std::array<std::uint8_t, 256> bytes{};
  };

  Action* action_;
  bool (*validate_)(const void*);
  Buffer secret_;
  Buffer public_;
};

template <class Nike>
void add_batch(const std::string& name, std::size_t items, unsigned threads = 1) {
  const auto derive = [threads](auto& inputs) { return inputs.derive_batch(Threads{threads}); };
  add_with<NikeInputs<Nike>>(name, items, derive, items);
}

/// `peer` is highctidh's set, or 0 for none.
template <class Nike>
void add_action(const std::string& table_and_set, int peer) {
  const std::string row = table_and_set + " action/";
  if (peer != 0) add_with<Highctidh>(row + "highctidh", 1, &Highctidh::derive, peer);
  add_batch<Nike>(row + "Batched", Nike::lanes);
  add_with<NikeInputs<Nike>>(row + "Single", 1, &NikeInputs<Nike>::derive, 1U);
}

/// Sets over the same prime share their validation.
template <class Nike>
void add_validation(const std::string& table_and_set, int peer) {
  const std::string row = table_and_set + " validation/";
  if (peer != 0) add_with<Highctidh>(row + "highctidh", 1, &Highctidh::validate, peer);
  const auto validate = [](auto& inputs) { return inputs.validate_batch(Threads{1}); };
  add_with<NikeInputs<Nike>>(row + "Batched", Nike::lanes, validate, Nike::lanes);
  add_with<NikeInputs<Nike>>(row + "Single", 1, &NikeInputs<Nike>::validate, 1U);
}

template <class Set, class Tuned>
void add_ctidh(int number) {
  const std::string name = "nike/CTIDH-" + std::to_string(number);
  add_action<Ctidh<Set>>(name, number);
  add_action<Ctidh<Tuned>>(name + " tuned", number);
  add_validation<Ctidh<Set>>(name, number);
}

[[maybe_unused]] const bool registered = [] {
  add_action<Csidh<Csidh512>>("nike/CSIDH-512 OAYT", 512);
  add_action<Csidh<Csidh512, DummyFree>>("nike/CSIDH-512 dummy-free", 512);
  add_action<Ctidh<Ctidh511>>("nike/CTIDH-511", 511);
  add_ctidh<Ctidh512, Ctidh512Tuned>(512);
  add_ctidh<Ctidh1024, Ctidh1024Tuned>(1024);
  add_ctidh<Ctidh2048, Ctidh2048Tuned>(2048);
  add_action<Ctidh<Ctidh4096>>("nike/CTIDH-4096", 0);
  add_validation<Ctidh<Ctidh4096>>("nike/CTIDH-4096", 0);

  add_action<Csidh<Csidh512, Oayt, ExtraDummy>>("variants/CSIDH-512 OAYT, ExtraDummy", 0);
  add_action<Csidh<Csidh512, Oayt, ExtraInfinity>>("variants/CSIDH-512 OAYT, ExtraInfinity", 0);
  add_action<Csidh<Csidh512, Classic>>("variants/CSIDH-512 Classic", 0);
  add_batch<Csidh<Csidh512>>("lengths/CSIDH-512 OAYT, 64 items/1 thread", 64);
  add_batch<Csidh<Csidh512>>("lengths/CSIDH-512 OAYT, 64 items/2 threads", 64, 2);
  add_batch<Csidh<Csidh512>>("lengths/CSIDH-512 OAYT, 640 items/1 thread", 640);
  return true;
}();

}  // namespace
