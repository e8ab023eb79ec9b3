// Searches the graph of 2-isogenies for a curve over Fp: the costly half of Delfs and Galbraith's
// algorithm, with on the order of sqrt(p) steps. Each lane of each core takes a walk of its own.
#include <isosimd/curve/graph.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/field/text.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <string>
#include <thread>
#include <vector>

using namespace isosimd;

using P = Prime<"3*2^43-1">;
using F = Fp2<Fp<P>>;

/// The lanes whose j = 256 (a^2 - 3)^3 / (a^2 - 4) lies in Fp. This needs no inversion.
F::Mask has_j_in_fp(const F& a) {
  const F u = square(a) - 3;
  return F(square(u) * u * conjugate(u - 1)).imaginary() == 0;
}

struct Search {
  F start;
  std::atomic<std::uint64_t> steps = 0;
  std::atomic<bool> is_over = false;
  F found{};

  void walk(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    for (F a = start; !is_over; steps += 256 * F::lanes) {
      for (int step = 0; step < 256; ++step) {
        a = two_isogeny_step(a, F::Mask::from_bits(random())).value;
        const auto hits = declassify(has_j_in_fp(a));
        for (std::size_t lane = 0; lane < F::lanes; ++lane) {
          if (hits[lane] && !is_over.exchange(true)) found = F::broadcast(a, lane);
        }
      }
    }
  }
};

int main() {
  // The curve to start from lies far from y^2 = x^3 + 6x^2 + x, and is the same in every lane.
  Search search{F::from_integer(6)};
  for (int step = 0; step < 200; ++step) search.start = two_isogeny_step(search.start, {}).value;
  const auto j = [](const F& a) { return j_invariant(Curve<F>::from_coefficient(a)); };
  const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  std::printf("from j = %s, on %u cores of %zu lanes\n", to_string(j(search.start)).c_str(), cores,
              F::lanes);

  const auto begin = std::chrono::steady_clock::now();
  std::vector<std::thread> threads;
  for (unsigned core = 0; core < cores; ++core) threads.emplace_back(&Search::walk, &search, core);
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - begin;
    const auto steps = static_cast<double>(search.steps);
    std::printf("%.0f steps, about %.2f sqrt(p), at %.0f a second\n", steps,
                steps / std::exp2(P::bits / 2.0), steps / time.count());
    std::fflush(stdout);
  } while (!search.is_over);
  for (std::thread& thread : threads) thread.join();

  std::printf("found a = %s, with j = %s\n", to_string(search.found).c_str(),
              to_string(j(search.found)).c_str());
  return declassify(j(search.found).imaginary() == 0).all() ? 0 : 1;
}
