// Each curve operation, per item: in the batch layout, in the single one, and in PARI/GP. Run it
// from the project's root, where GP finds the tests' oracle.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/detail/odd/small_primes.hpp>
#include <isosimd/field/named_primes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/race.hpp"

using namespace isosimd;
using support::keep;

namespace {

struct P248 : Prime<"5*2^248-1"> {};

struct Operation {
  std::string name;
  std::string in_pari;  ///< the same in GP, after `pari_inputs`
  support::Contender own;
};

/// E is the curve and (P, Q) a basis of order n; over Fp, P has order n. `basis` and `isogeny` are
/// what a user of PARI would write, and `square_roots` is much faster than PARI's own root.
constexpr const char* pari_inputs = R"(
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
  burst(f) = {
    my(start = getabstime(), calls);
    until (getabstime() >= start + 100, f(); calls++);
    (getabstime() - start) / calls;
  }
)";

/// The median of five bursts in seconds of processor time, or 0 if GP gave none.
double pari_seconds(const std::string& field, const std::string& expression) {
  const std::string command = "gp -qf -s 512M -D recover=0 <<'END'\n" + field + pari_inputs +
                              "printf(\"%.9f\", vecsort(vector(5, j, burst(() -> " + expression +
                              ")))[3] / 1000)\nEND\n";
  double seconds = 0;
  if (FILE* gp = popen(command.c_str(), "r")) {
    if (std::fscanf(gp, "%lf", &seconds) != 1) seconds = 0;
    pclose(gp);
  }
  return seconds;
}

template <class F>
class Operations {
 public:
  /// `run` returns the lanes that it accepted, which must be all, or else any result.
  template <class Run>
  void add(const std::string& name, const std::string& in_pari, Run run) {
    if constexpr (std::is_same_v<decltype(run()), typename F::Mask>) {
      if (!declassify(run()).all()) throw std::logic_error(name + " refuses its input");
    }
    list.push_back({name, in_pari, {name, F::lanes, [run] { keep(run()); }}});
  }

  std::vector<Operation> list;
};

/// A different curve in each lane, since a search lasts as long as its slowest.
template <class F>
F some_curves(std::uint64_t seed) {
  F a = F::from_integer(6);
  for (std::uint64_t step = 0; step < 20; ++step) {
    a = two_isogeny_step(a, F::Mask::from_bits((seed + step) * 0x9e3779b97f4a7c15 >> 40)).value;
  }
  return a;
}

template <class F>
std::array<Point<F>, 3> three_points() {
  return {{{F::from_integer(2), F::one()},
           {F::from_integer(3), F::one()},
           {F::from_integer(5), F::one()}}};
}

template <unsigned L, class F>
void add_torsion(Operations<F>& operations, std::size_t e) {
  const F a = some_curves<F>(0);
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis<L>(a, e);
  const Point<F> kernel{basis.p, F::one()};
  const auto lifted = lift_basis(basis, a);
  const auto r = point_sum(lifted.p, multiple(lifted.q, 12345, a), a);
  const F weil = weil_pairing<L>(basis, a, e);

  // The number of trials depends on the curve, so every layout gets a sample of many.
  std::vector<F> sample;
  while (sample.size() * F::lanes < 32) sample.push_back(some_curves<F>(100 * sample.size()));
  operations.add("torsion_basis", "basis()", [=] {
    auto valid = F::Mask::all();
    for (const F& each : sample) valid = valid & torsion_basis_vartime<L>(each, e).valid;
    return valid;
  });
  operations.list.back().own.items *= static_cast<double>(sample.size());

  operations.add("isogeny_chain, 3 points", "isogeny(a, P[1], n, xs)", [=] {
    auto points = three_points<F>();
    return isogeny_chain<L>(curve, kernel, e, points).valid;
  });
  operations.add(
      "dual_isogeny_chain, 3 points",
      "my(d = vector(valuation(n, l), j, l), s = steps(E, P, d, [Q], []));"
      "steps(s[1], s[2][1], d, [], xs)",
      [=] {
        auto points = three_points<F>();
        return dual_isogeny_chain<L>(curve, kernel, {basis.q, F::one()}, e, points).valid;
      });
  operations.add("weil_pairing", "ellweilpairing(E, P, Q, n)",
                 [=] { return ~is_zero(weil_pairing<L>(basis, a, e)); });
  operations.add("tate_pairing", "elltatepairing(E, P, Q, n)^((q - 1) / n)",
                 [=] { return ~is_zero(tate_pairing<L>(basis, a, e)); });
  operations.add("discrete_log", "dlog(v)", [=] { return discrete_log<L>(weil, weil, e).valid; });
  operations.add("coordinates",
                 "w = ellweilpairing(E, P, Q, n); dlog(ellweilpairing(E, R, Q, n));"
                 "dlog(ellweilpairing(E, P, R, n))",
                 [=] { return coordinates<L>(r, lifted.p, lifted.q, a, e).valid; });
}

template <class F>
std::vector<Operation> over_p248() {
  Operations<F> operations;
  const F a = some_curves<F>(0);
  const auto curve = Curve<F>::from_coefficient(a);
  const auto lifted = lift_basis(torsion_basis<2>(a, 248), a);
  const FullPoint<F> p = lifted.p;
  const F j = j_invariant(curve);
  const F b = canonical_coefficient(a).value;
  Integers<F> k;
  for (auto& bytes : k.bytes) bytes.fill(0x9d);

  operations.add("multiple, secret", "ellmul(E, P, k)",
                 [=] { return multiple(p.x_only(), k.scalars(), 248, curve); });
  operations.add("multiple, public", "ellmul(E, P, k)",
                 [=] { return multiple(p.x_only(), std::span(k.bytes[0]).first(31), curve); });
  operations.add("multiple, with y", "ellmul(E, P, k)",
                 [=] { return multiple(p, k.scalars(), 248, a); });
  operations.add("point_sum", "elladd(E, P, Q)", [=] { return point_sum(p, lifted.q, a); });
  operations.add("lift_x", "square_roots(cubic(a, P[1]))", [=] { return lift_x(p.x, a).valid; });
  add_torsion<2>(operations, 248);
  operations.add("isomorphism", "montgomery_models(E, two_torsion(a))",
                 [=] { return isomorphism(a, b).valid; });
  operations.add("canonical_coefficient",
                 "least([m[1] | m <- montgomery_models(E, two_torsion(a))])",
                 [=] { return canonical_coefficient(a).valid; });
  operations.add("coefficient_from_j_vartime", "least(coefficients(E.j))",
                 [=] { return coefficient_from_j_vartime(j).valid; });
  operations.add("two_isogeny_step", "2 - 4 * two_torsion(a)[2]^2",
                 [=] { return two_isogeny_step(a, {}).valid; });
  return operations.list;
}

template <class F>
std::vector<Operation> over_p434() {
  Operations<F> operations;
  add_torsion<3>(operations, 137);
  return operations.list;
}

template <class F>
std::vector<Operation> over_p511() {
  constexpr std::uint64_t degree = 3 * 5 * 7 * 11 * 13 * 101 * 587;
  const auto curve = Curve<F>::from_coefficient(F::zero());
  const auto cofactor =
      detail::bytes_of(*detail::cofactor_of(detail::prime_successor<P511>, PrimePower{587, 1}));
  Point<F> large;
  Point<F> mixed;
  for (int x = 2; !declassify(smooth_isogeny(curve, mixed, degree).valid).all(); ++x) {
    large = multiple(Point<F>{F::from_integer(x), F::one()}, cofactor, curve);
    mixed = multiple(Point<F>{F::from_integer(x), F::one()}, 4, curve);
    for (const auto& prime : detail::SmallPrimes<P511>::all()) {
      if (degree % prime.value != 0) mixed = multiple(mixed, prime.value, curve);
    }
  }
  Operations<F> operations;
  operations.add("isogeny_chain<587>, 3 points",
                 "isogeny(a, x_multiple(a, P[1], n / 587), 587, xs)", [=] {
                   auto points = three_points<F>();
                   return isogeny_chain<587>(curve, large, 1, points).valid;
                 });
  operations.add("smooth_isogeny, degree 3·5·7·11·13·101·587, 3 points", "isogeny(a, P[1], n, xs)",
                 [=] {
                   auto points = three_points<F>();
                   return smooth_isogeny(curve, mixed, degree, points).valid;
                 });
  return operations.list;
}

/// Microseconds, to three digits or a tenth.
std::string microseconds(double seconds) {
  const double time = 1e6 * seconds;
  const double step = std::pow(10, std::max(0.0, std::floor(std::log10(time)) - 2));
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*f", time < 100 ? 1 : 0,
                time < 100 ? time : std::round(time / step) * step);
  return text.data();
}

/// Rows of a Markdown table.
void table(const char* title, const std::string& field, const std::vector<Operation>& batch,
           const std::vector<Operation>& single) {
  std::printf("| **%s** | | | | |\n", title);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    std::string name = batch[i].name;
    if (name.find(support::setting("ISOSIMD_RACE_FILTER")) == std::string::npos) continue;
    name.insert(std::min(name.find(','), name.size()), "`");
    const auto samples = support::bursts({batch[i].own, single[i].own});
    const double pari = pari_seconds(field, batch[i].in_pari);
    std::printf("| `%s | %s | %s | %s | %.2f× |\n", name.c_str(),
                microseconds(support::median_of(samples[0])).c_str(),
                microseconds(support::median_of(samples[1])).c_str(),
                pari == 0 ? "GP gave no figure" : microseconds(pari).c_str(),
                support::median_ratio(samples[1], samples[0]));
    std::fflush(stdout);
  }
}

}  // namespace

int main() {
  std::puts(
      "| µs an item | Batch | Single | PARI | Speed of batch over single |\n|---|--:|--:|--:|--:|");
  table("Fp2 of 5·2^248 − 1, order 2^248", "p = 5 * 2^248 - 1; degree = 2; n = 2^248;",
        over_p248<Fp2<Fp<P248>>>(), over_p248<Fp2<LowLatencyFp<P248>>>());
  table("Fp2 of P434, order 3^137", "p = 2^216 * 3^137 - 1; degree = 2; n = 3^137;",
        over_p434<Fp2<Fp<P434>>>(), over_p434<Fp2<LowLatencyFp<P434>>>());
  table("Fp of P511",
        "p = 2 * 587 * vecprod(primes(74)) - 1; degree = 1; n = 3 * 5 * 7 * 11 * 13 * 101 * 587;",
        over_p511<Fp<P511>>(), over_p511<LowLatencyFp<P511>>());
  return 0;
}
