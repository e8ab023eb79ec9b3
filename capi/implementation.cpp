// The `Implementation` of each parameter set. Each target compiles this file in a few units, each
// with some of the sets. None of its code may run before the CPU is known to support that target,
// so every static object is a constant.
#include "implementation.hpp"

#include <isosimd/field/self_test.hpp>
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "sets.hpp"

#ifndef ISOSIMD_UNIT
#define ISOSIMD_UNIT find_in_unit
#endif

namespace capi {
namespace {

using namespace isosimd;

template <class Nike>
class DirectEngine final : public Engine {
  using SecretKey = typename Nike::SecretKey;
  using PublicKey = typename Nike::PublicKey;

  void validate(std::span<int> statuses, Input keys, unsigned threads) override {
    std::vector<typename PublicKey::Bytes> encoded(statuses.size());
    std::ranges::copy(keys, reinterpret_cast<std::uint8_t*>(encoded.data()));
    const auto verdicts = Nike::validate_batch(encoded, Threads{threads});
    for (std::size_t i = 0; i < statuses.size(); ++i) statuses[i] = status_of(verdicts[i]);
  }

  int act(std::span<const Action> actions, unsigned threads) override {
    std::vector<SecretKey> secrets;
    detail::SecretVector<PublicKey> curves;  // The result of an action may be a shared secret.
    secrets.reserve(actions.size());
    curves.reserve(actions.size());
    for (const Action& action : actions) {
      secrets.push_back(trusted<SecretKey>(action.secret));
      curves.push_back(trusted<PublicKey>(action.curve));
    }
    const auto results = Nike::derive_batch(secrets, curves, Threads{threads});
    for (std::size_t i = 0; results && i < actions.size(); ++i)
      write_bytes((*results)[i], actions[i].result);
    return status_of(results);
  }
};

template <class Nike>
class BatchingEngine final : public Engine {
 public:
  explicit BatchingEngine(unsigned threads) : batcher_(Threads{threads}) {}

 private:
  void validate(std::span<int> statuses, Input keys, unsigned /*threads*/) override {
    statuses[0] = status_of(batcher_.validate(keys));
  }

  int act(std::span<const Action> actions, unsigned /*threads*/) override {
    const auto& [secret, curve, result] = actions[0];
    return write(batcher_.derive(trusted<typename Nike::SecretKey>(secret),
                                 trusted<typename Nike::PublicKey>(curve)),
                 result);
  }

  Batcher<Nike> batcher_;
};

/// What the sets over one prime share.
template <class Prime>
struct PrimeFunctions {
  using Group = ClassGroup<Prime>;
  using PublicKey = typename Group::PublicKey;

  /// This also builds the tables of small primes, while `fork` is blocked. A child that was forked
  /// while another thread built them would deadlock.
  static bool passes_self_test() {
    detail::SmallPrimes<Prime>::all();
    return self_test<Prime>();
  }

  static int act_vartime(Output keys, std::span<const std::int32_t> exponents, unsigned threads,
                         std::uint64_t max_norm) {
    static_assert(NormLimit().value == ISOSIMD_DEFAULT_MAX_NORM);
    std::vector<typename Group::Exponents> vectors(keys.size() / size_of<PublicKey>);
    if (vectors.empty()) return ISOSIMD_OK;
    std::memcpy(vectors.data(), exponents.data(), exponents.size_bytes());
    std::vector<PublicKey> starts;
    for (std::size_t at = 0; at < keys.size(); at += size_of<PublicKey>)
      starts.push_back(trusted<PublicKey>(&keys[at]));
    const auto results =
        Group::act_batch_vartime(vectors, starts, Threads{threads}, NormLimit{max_norm});
    if (!results) return status_of(results);
    auto out = keys.begin();
    for (const PublicKey& key : *results) out = std::ranges::copy(key.to_bytes(), out).out;
    return ISOSIMD_OK;
  }
};

template <int Set, class Parameters>
struct Table {
  using Nike = Ctidh<Parameters>;
  using Shared = PrimeFunctions<typename Parameters::Prime>;

  static std::unique_ptr<Engine> direct_engine() { return std::make_unique<DirectEngine<Nike>>(); }

  static std::unique_ptr<Engine> batching_engine(unsigned threads) {
    return std::make_unique<BatchingEngine<Nike>>(threads);
  }

  static constexpr Implementation code{
      .set = Set,
      .public_key_size = size_of<typename Nike::PublicKey>,
      .secret_key_size = size_of<typename Nike::SecretKey>,
      .lanes = Nike::lanes,
      .smallest_group = Nike::smallest_group,
      .self_test = Shared::passes_self_test,
      .direct_engine = direct_engine,
      .batching_engine = batching_engine,
      .act_vartime = Shared::act_vartime,
  };
};

}  // namespace

const Implementation* ISOSIMD_UNIT(int set) {
  return find_set<Implementation, Table, ISOSIMD_SETS>(set);
}

}  // namespace capi
