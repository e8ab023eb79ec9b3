/// \file
/// Times the operations of an isogeny chain on this machine.
#pragma once

#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/chain_steps.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/field/named_primes.hpp>
#include <isosimd/protocol/detail/sike/chain_kind.hpp>
#include <isosimd/protocol/detail/sike/fixed_ladder.hpp>

#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <thread>
#include <vector>

namespace schedule_tool {

/// Nanoseconds for each operation: the least of many short bursts, taken in turn so that a change
/// of clock speed or load falls on all alike.
inline std::vector<isosimd::Cost> least_times(
    const std::vector<std::function<void()>>& operations) {
  constexpr int bursts = 300;
  constexpr int calls = 4;
  std::vector least(operations.size(), std::numeric_limits<isosimd::Cost>::max());
  for (int burst = 0; burst < bursts; ++burst) {
    for (std::size_t i = 0; i < operations.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      for (int call = 0; call < calls; ++call) operations[i]();
      const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - start;
      least[i] = std::min(least[i], static_cast<isosimd::Cost>(time.count() / calls));
    }
  }
  return least;
}

/// The costs of a step of an L^e-isogeny over F. The arithmetic takes the same time on any values,
/// so these need not lie on a curve.
template <unsigned L, class F>
isosimd::detail::sike::MeasuredStep measure_steps() {
  using namespace isosimd;
  using Steps = detail::ChainSteps<L, F>;
  constexpr std::size_t ladder_bits = 32;
  constexpr std::array<std::uint8_t, ladder_bits / 8> scalar{0x5a, 0xc3, 0x96, 0x0f};
  [[maybe_unused]] const typename detail::BackendOf<F>::Environment environment;
  const F x = F::from_integer(5);
  auto curve = detail::packed(Curve<F>::from_coefficient(x));
  Point<F> kernel;
  std::vector points(StepCosts::max_width, detail::Pair<F>(x, F::one()));
  typename Steps::template Isogeny<> isogeny;
  std::vector<typename Steps::Push> pushes;
  pushes.reserve(points.size());
  for (detail::Pair<F>& point : points) pushes.push_back({&point, &isogeny});

  const detail::FixedLadder<F, ladder_bits> fixed_ladder({x, x + x, x}, x);

  std::vector<std::function<void()>> operations{
      [&] { Steps::multiply(points[0], curve, 1); }, [&] { isogeny.generate(points[0], curve); },
      [&] { kernel = three_point_ladder<F>({x, x, x}, x, {scalar}, ladder_bits); },
      [&] { kernel = fixed_ladder({scalar}); }};
  for (std::size_t width = 1; width <= detail::pairs_at_once<F>; ++width) {
    operations.emplace_back([&, width] { Steps::push(std::span(pushes).first(width)); });
  }
  const std::vector<Cost> times = least_times(operations);

  // A step takes 2 bits of the scalar for degree 4, and log2(3) for degree 3.
  const auto per_step = [](Cost ladder) {
    return ladder * (L == 2 ? 2000 : 1585) / 1000 / ladder_bits;
  };
  StepCosts costs{.multiplication = times[0], .isogeny = times[1], .ladder = per_step(times[2])};
  std::copy(times.begin() + 4, times.end(), costs.evaluation.begin());
  return {costs, per_step(times[3])};
}

/// Keeps this thread on the n-th of its cores. A busy machine would put two threads on one.
inline void pin_to_core([[maybe_unused]] int n) {
#ifdef CPU_SET
  cpu_set_t cores;
  if (::sched_getaffinity(0, sizeof cores, &cores) != 0) return;
  for (std::size_t core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &cores) && n-- != 0) CPU_CLR(core, &cores);
  }
  ::sched_setaffinity(0, sizeof cores, &cores);
#endif
}

/// Nanoseconds for one core to see another's signal and read the `bytes` that it wrote, or 0 if
/// there is no second core.
inline isosimd::Cost measure_handover(std::size_t bytes) {
  if (isosimd::detail::available_cores() < 2) return 0;
  std::vector<std::uint64_t> data(bytes / 8);
  std::atomic<bool> partners_turn = false;
  const auto touch = [&] {
    for (std::uint64_t& word : data) ++word;
  };
  const auto poll = [](auto condition) {
    for (int polls = 1; !condition(); ++polls) {
      if (polls % (1 << 20) == 0) std::this_thread::yield();
    }
  };
  const std::jthread partner([&](const std::stop_token& stop) {
    pin_to_core(1);
    for (;;) {
      poll([&] { return partners_turn || stop.stop_requested(); });
      if (!partners_turn) return;
      touch();
      partners_turn = false;
    }
  });
  const auto round_trip = [&] {
    touch();
    partners_turn = true;
    poll([&] { return !partners_turn; });
  };
  isosimd::Cost time = 0;
  std::jthread([&] {
    pin_to_core(0);
    time = least_times({round_trip})[0];
  }).join();
  return time / 2;
}

/// Over SIKEp751. The vectors are those of `LowLatency`, so on a target without any they are
/// scalars.
inline isosimd::detail::sike::HostCosts measure_host() {
  using namespace isosimd;
  using Scalar = Fp2<Fp<P751, Lanes<1>>>;
  using Vector = Fp2<LowLatencyFp<P751>>;
  return {.scalar = {measure_steps<3, Scalar>(), measure_steps<2, Scalar>()},
          .vector = {measure_steps<3, Vector>(), measure_steps<2, Vector>()},
          .handover = measure_handover(sizeof(Point<Vector>))};
}

}  // namespace schedule_tool
