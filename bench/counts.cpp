// Field operations per action and lane, with each strategy inside a round, as a Markdown table.
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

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
test::OperationCounts count_groups(int groups, Work work) {
  return test::count_operations([&] {
    for (int group = 0; group < groups; ++group) work();
  });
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
  const auto multiplicative = count_groups(groups, act);
  Settings::strategy = RoundStrategy::optimal;
  const auto optimal = count_groups(groups, act);
  const auto validation = count_groups(1, [&] { static_cast<void>(Nike::validate_batch(keys)); });
  const auto thousands = [&](std::size_t total) {
    return static_cast<double>(total) / groups / 1000;
  };
  std::printf("| %s | %.0fk + %.0fk | %.0fk + %.0fk | %.2f | %.1fk |\n", name,
              thousands(optimal.products), thousands(optimal.squares),
              thousands(multiplicative.products), thousands(multiplicative.squares),
              thousands(optimal.reductions) / thousands(multiplicative.reductions),
              static_cast<double>(validation.products + validation.squares) / 1000);
}

template <class Style>
using CsidhAction = detail::CsidhAction<detail::CsidhKeySpace<Csidh512, Style>, Combined, Settings>;

template <class Set>
using CtidhAction = detail::CtidhAction<detail::CtidhKeySpace<Set>, Settings>;

}  // namespace

int main() {
  std::puts(
      "| Action | Optimal strategy | Multiplicative | Reductions, optimal / multiplicative | "
      "Validation |\n|---|--:|--:|--:|--:|");
  count<CsidhAction<Oayt>>("CSIDH-512 OAYT", 8);
  count<CsidhAction<DummyFree>>("CSIDH-512 dummy-free", 4);
  count<CtidhAction<Ctidh511>>("CTIDH-511", 16);
  count<CtidhAction<Ctidh512>>("CTIDH-512", 16);
  count<CtidhAction<Ctidh1024>>("CTIDH-1024", 8);
  count<CtidhAction<Ctidh2048>>("CTIDH-2048", 8);
  count<CtidhAction<Ctidh4096>>("CTIDH-4096", 2);
  return 0;
}
