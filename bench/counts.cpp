// Field operations per action and lane, as counters, with each strategy inside a round. A product
// that shares its reduction counts as a whole one. Inversions and Legendre symbols by the binary
// algorithm are not counted.
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <string>
#include <vector>

#include "support/add.hpp"
#include "support/counting_backend.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using detail::RoundStrategy;

namespace {

struct Settings : detail::Unobserved {
  static inline RoundStrategy strategy = RoundStrategy::optimal;
};

template <class P>
using Counted = Fp<P, Lanes<4>, detail::BestRadix<P, Lanes<4>>, test::Counted>;

/// A call on four lanes is one operation of each lane. The unbatched part of a hybrid is counted
/// alike, though it serves one lane.
template <class Work>
void count(benchmark::State& state, Work work) {
  const auto counts = test::count_operations([&] {
    while (state.KeepRunning()) work();
  });
  const auto mean = [](std::size_t total) {
    return benchmark::Counter(static_cast<double>(total), benchmark::Counter::kAvgIterations);
  };
  state.counters = {{"products", mean(counts.products)},
                    {"squares", mean(counts.squares)},
                    {"reductions", mean(counts.reductions)}};
}

template <class Action>
void add_action(const std::string& name, int groups) {
  using F = Counted<typename Action::KeySpace::Prime>;
  using Nike = KeyExchange<Action, F, F>;
  const auto add_strategy = [&](const std::string& column, RoundStrategy strategy) {
    support::add_loop("counts/" + name + column, F::lanes, [=](benchmark::State& state) {
      support::SeededRandom random;
      const std::vector secrets(F::lanes, Nike::SecretKey::generate(random).value());
      Settings::strategy = strategy;
      count(state, [&] { static_cast<void>(Nike::public_key_batch(secrets, random).value()); });
    })->Iterations(groups);
  };
  add_strategy("/optimal", RoundStrategy::optimal);
  add_strategy("/multiplicative", RoundStrategy::multiplicative);
  support::add_loop("counts/" + name + "/validation", F::lanes, [](benchmark::State& state) {
    const auto secret = Nike::SecretKey::generate(support::SeededRandom()).value();
    const std::vector keys(F::lanes, Nike::public_key(secret).value().to_bytes());
    count(state, [&] { static_cast<void>(Nike::validate_batch(keys)); });
  })->Iterations(1);
}

template <class Style>
using CsidhAction = detail::CsidhAction<detail::CsidhKeySpace<Csidh512, Style>, Combined, Settings>;

template <class Set>
using CtidhAction = detail::CtidhAction<detail::CtidhKeySpace<Set>, Settings>;

[[maybe_unused]] const bool registered = [] {
  add_action<CsidhAction<Oayt>>("CSIDH-512 OAYT", 8);
  add_action<CsidhAction<DummyFree>>("CSIDH-512 dummy-free", 4);
  add_action<CtidhAction<Ctidh511>>("CTIDH-511", 16);
  add_action<CtidhAction<Ctidh512>>("CTIDH-512", 16);
  add_action<CtidhAction<Ctidh1024>>("CTIDH-1024", 8);
  add_action<CtidhAction<Ctidh2048>>("CTIDH-2048", 8);
  add_action<CtidhAction<Ctidh4096>>("CTIDH-4096", 2);
  return true;
}();

}  // namespace
