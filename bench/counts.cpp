// Field operations and time per action and lane, with each strategy inside a round.
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <chrono>
#include <cstdio>
#include <vector>

#include "support/counting_kernel.hpp"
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
void report(const char* name, const char* variant, int groups, Work work) {
  const auto start = std::chrono::steady_clock::now();
  const test::OperationCounts counts = test::count_operations([&] {
    for (int group = 0; group < groups; ++group) work();
  });
  const std::chrono::duration<double, std::milli> elapsed =
      std::chrono::steady_clock::now() - start;
  const auto thousands = [&](std::size_t count) {
    return static_cast<double>(count) / groups / 1000;
  };
  std::printf("%-22s %-15s %8.1fk %8.1fk %10.1fk %8.1f ms\n", name, variant,
              thousands(counts.products), thousands(counts.squares), thousands(counts.reductions),
              elapsed.count() / groups / 4);
}

template <class Action>
void count(const char* name, int groups) {
  using F = Counted<typename Action::KeySpace::Prime>;
  using Nike = KeyExchange<Action, F, F>;
  support::SeededRandom random;
  const std::vector secrets(F::lanes, Nike::SecretKey::generate(random).value());
  std::vector<typename Nike::PublicKey::Bytes> keys;
  const auto act = [&] {
    keys.clear();
    for (const auto& key : Nike::public_key_batch(secrets, random).value())
      keys.push_back(key.to_bytes());
  };
  Settings::strategy = RoundStrategy::multiplicative;
  report(name, "multiplicative", groups, act);
  Settings::strategy = RoundStrategy::optimal;
  report(name, "optimal", groups, act);
  report(name, "validation", 1, [&] { static_cast<void>(Nike::validate_batch(keys)); });
}

template <class Style>
using CsidhAction = detail::CsidhAction<detail::CsidhKeySpace<Csidh512, Style>, Combined, Settings>;

template <class Set>
using CtidhAction = detail::CtidhAction<detail::CtidhKeySpace<Set>, Settings>;

}  // namespace

int main() {
  std::printf("%38s %9s %9s %11s %11s\n", "", "products", "squares", "reductions", "time");
  count<CsidhAction<Oayt>>("CSIDH-512 OAYT", 8);
  count<CsidhAction<DummyFree>>("CSIDH-512 dummy-free", 4);
  count<CtidhAction<Ctidh511>>("CTIDH-511", 16);
  count<CtidhAction<Ctidh512>>("CTIDH-512", 16);
  count<CtidhAction<Ctidh1024>>("CTIDH-1024", 8);
  count<CtidhAction<Ctidh2048>>("CTIDH-2048", 8);
  count<CtidhAction<Ctidh4096>>("CTIDH-4096", 2);
  return 0;
}
