// Registers a curve function beside the same in PARI/GP, and makes curves to run it on.
#pragma once

#include <isosimd/curve/graph.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "add.hpp"
#include "peers.hpp"

namespace support {

/// E is the curve and (P, Q) a basis of order n; over Fp, P has order n. `basis` and `isogeny` are
/// what a user of PARI would write, and `square_roots` is much faster than PARI's own root.
inline constexpr const char* pari_inputs = R"(
  q = p^degree; i = if (degree == 2, ffgen(Mod(1, p) * ('i^2 + 1), 'i), ffgen(p, 'i)); one = i^0;
  read("tests/pari/oracle.gp");
  a = one * if (degree == 2, 6, 0); l = factor(n)[1, 1];
  if (degree == 2, for (j = 1, 10, a = 2 - 4 * two_torsion(a)[2]^2));
  E = curve(a); k = random(n);
  trial() = my(P = ellmul(E, any_point(E), (p + 1) / n)); [P, ellmul(E, P, n / l)];
  basis() = {
    my(P, Q);
    until (#P[2] > 1, P = trial());
    until (ellweilpairing(E, P[2], Q[2], l) != 1, Q = trial());
    [P[1], Q[1]];
  }
  if (degree == 2, [P, Q] = basis(); w = ellweilpairing(E, P, Q, n); v = w^k);
  if (degree == 1, until (has_order(a, x_of(P), n), P = Q = ellmul(E, any_point(E), (p + 1) / n)));
  R = elladd(E, P, ellmul(E, Q, k)); xs = [random(one) | j <- [1 .. 3]];
  dlog(x) = fflog(x, w, [n, factor(n)]);
  print())";

/// One GP for each field, which starts when it is first needed.
class Pari {
 public:
  explicit Pari(std::string field) : field_(std::move(field)) {}

  /// GP runs the loop itself, since a request takes longer than the shortest functions.
  void time(benchmark::State& state, const std::string& expression) {
    // A line of other output would be taken for the answer to the next request.
    if (!gp_ && !gp_.emplace("gp -qf -s 512M -D recover=0").ask(field_ + pari_inputs).empty())
      throw std::runtime_error("GP printed something while it made the inputs");
    const std::string calls = std::to_string(state.max_iterations);
    while (state.KeepRunningBatch(state.max_iterations))
      gp_->ask("for (call = 1, " + calls + ", " + expression + "); print()");
  }

 private:
  std::string field_;
  std::optional<Process> gp_;
};

/// Registers the functions of one field in one layout. The batch layout also registers PARI's.
template <class F>
struct Functions {
  std::string field;
  std::shared_ptr<Pari> pari;  ///< null for the single layout

  /// `run` returns the lanes that it accepted, which must be all, or else any result. It makes
  /// `calls` calls. `in_pari` is the same in GP after `pari_inputs`, or empty.
  template <class Run>
  void add(const std::string& table, const std::string& name, const std::string& in_pari, Run run,
           std::size_t calls = 1) const {
    if constexpr (std::is_same_v<decltype(run()), typename F::Mask>) {
      if (!declassify(run()).all()) throw std::logic_error(name + " refuses its input");
    }
    const std::string row = table + "/" + field + ": " + name + "/";
    if (pari && !in_pari.empty()) {
      add_loop(row + "PARI", 1,
               [gp = pari, in_pari](benchmark::State& state) { gp->time(state, in_pari); });
    }
    support::add(row + (pari ? "Batched" : "Single"), calls * F::lanes, run);
  }
};

/// A different curve in each lane, since a search lasts as long as its slowest.
template <class F>
F some_curves(std::uint64_t seed) {
  F a = F::from_integer(6);
  for (std::uint64_t step = 0; step < 20; ++step) {
    a = isosimd::two_isogeny_step(a, F::Mask::from_bits((seed + step) * 0x9e3779b97f4a7c15 >> 40))
            .value;
  }
  return a;
}

}  // namespace support
