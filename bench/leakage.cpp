// Fixed against random secrets, by Welch's t (Reparaz, Balasch and Verbauwhede, "Dude, is my code
// constant time?", 2017). Read the counter `t`; docs/guides/security.md says how.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <vector>

#include "protocol/instances/nike.hpp"
#include "protocol/sike/instances.hpp"
#include "support/seeded_random.hpp"

namespace {

using namespace isosimd;

struct Sample {
  double seconds;
  bool is_fixed;
};

/// Over the fastest nine tenths, since the rest are mostly interruptions.
double welch_t(std::vector<Sample> samples) {
  std::ranges::sort(samples, {}, &Sample::seconds);
  samples.resize(samples.size() * 9 / 10);
  std::array<double, 2> count{};
  std::array<double, 2> mean{};
  std::array<double, 2> squares{};
  for (const auto [seconds, is_fixed] : samples) {  // Welford's method.
    const double step = seconds - mean[is_fixed];
    mean[is_fixed] += step / ++count[is_fixed];
    squares[is_fixed] += step * (seconds - mean[is_fixed]);
  }
  const auto variance = [&](std::size_t i) { return squares[i] / (count[i] - 1) / count[i]; };
  return (mean[1] - mean[0]) / std::sqrt(variance(0) + variance(1));
}

/// Times work(secret). Both classes are made ahead and lie mixed in one array, so that nothing but
/// their values tells them apart.
template <class Secret>
void compare(benchmark::State& state, const Secret& fixed, auto make_random, auto work) {
  support::SeededRandom coin;
  std::vector<Sample> samples;
  std::vector<Secret> secrets(64, fixed);
  std::vector<bool> is_fixed(secrets.size());
  for (std::size_t run = 0; state.KeepRunning(); ++run) {
    const std::size_t next = run % secrets.size();
    for (std::size_t i = 0; next == 0 && i < secrets.size(); ++i) {
      const std::array<Secret, 2> both{make_random(), fixed};
      is_fixed[i] = coin() % 2 == 1;
      secrets[i] = both[is_fixed[i]];
    }
    const auto start = std::chrono::steady_clock::now();
    work(secrets[next]);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(time.count());
    samples.push_back({time.count(), is_fixed[next]});
  }
  state.counters["t"] = welch_t(samples);
}

template <class F>
F random_element() {
  std::array<typename F::Bytes, F::lanes> bytes{};
  for (auto& lane : bytes) {
    if (!SystemRandom{}(std::span(lane).first(lane.size() - 1))) std::abort();
  }
  return F::from_bytes(bytes).value();
}

/// Zero is the operand for which a floating-point unit is most likely to have a short cut.
template <class F, bool Leaks = false>
void backend(benchmark::State& state) {
  compare(state, F::zero(), random_element<F>, [](const F& x) {
    F y = square(x) + (x * x - x) * x;
    if (Leaks && declassify(is_zero(x)).all()) y *= x;
    benchmark::DoNotOptimize(y);
  });
}

/// With the zero key, every isogeny is a dummy.
template <class Nike>
void action(benchmark::State& state) {
  using Key = typename Nike::SecretKey;
  compare(
      state, Key::from_bytes(typename Key::Bytes()).value(), [] { return Key::generate().value(); },
      [](const Key& key) { benchmark::DoNotOptimize(Nike::public_key(key).has_value()); });
}

void decapsulation(benchmark::State& state) {
  using Kem = insecure::Sike<SikeP434>;
  const auto pair = Kem::generate().value();
  const auto sent = Kem::encapsulate(pair.public_key).value();
  compare(
      state, pair.secret_key, [] { return Kem::generate()->secret_key; },
      [&](const Kem::SecretKey& key) {
        benchmark::DoNotOptimize(Kem::decapsulate(key, sent.ciphertext) == sent.shared_secret);
      });
}

using Doubles = Fp<P511, Lanes<4>, FloatRadix<47>>;

}  // namespace

#define LEAKAGE(name, samples, ...) \
  BENCHMARK(__VA_ARGS__)->Name("Welch's t: " name)->Iterations(samples)->UseManualTime()

LEAKAGE("a planted leak", 20'000, backend<Doubles, true>);
LEAKAGE("P511 in doubles", 500'000, backend<Doubles>);
LEAKAGE("P511, default layout", 500'000, backend<Fp<P511>>);
LEAKAGE("CSIDH-512 action", 128, action<Csidh<Csidh512>>);
LEAKAGE("CTIDH-512 action", 256, action<Ctidh<Ctidh512>>);
LEAKAGE("SIKEp434 decapsulation", 512, decapsulation);
