// The functions of a composite order, beside the same answer from one call for each prime power.
// The prime is one of B-SIDH's (Costello, 2020), with large smooth parts in p + 1 and p - 1.
#include <isosimd/curve/toolkit.hpp>

#include <stdexcept>
#include <string>
#include <vector>

#include "support/curve_functions.hpp"

using namespace isosimd;
using support::some_curves;

namespace {

struct P253 : Prime<"0x1935BECE108DC6C0AAD0712181BB1A414E6A8AAA6B510FC29826190FE7EDA80F"> {};

constexpr const char* on_curve = "2^4 * 3 * 7^16 * 17^9 * 31^8 * 311 * 571 * 1321";

/// A basis of one order on a different curve in each lane, and its pairing.
template <class F>
struct Torsion {
  Torsion(const F& coefficient, const Order& order)
      : a(coefficient),
        n(order),
        basis(torsion_basis_vartime(a, n).value),
        r(three_point_ladder(basis, a, 12345U)),
        weil(weil_pairing(basis, a, n)) {}

  F a;
  Order n;
  Basis<F> basis;
  Point<F> r;
  F weil;
};

/// The torsion of a whole order, and of each of its prime powers.
template <class F>
struct Inputs {
  explicit Inputs(const char* order) : whole(some_curves<F>(0), order) {
    for (const PrimePower& power : whole.n.factors()) parts.emplace_back(whole.a, power);
    while (sample.size() * F::lanes < 16) sample.push_back(some_curves<F>(100 * sample.size()));
  }

  Torsion<F> whole;
  std::vector<Torsion<F>> parts;
  std::vector<F> sample;  ///< curves for the search, whose time depends on them
};

/// What a caller who has only prime powers must do first: multiply some points, and raise some
/// elements, by the cofactor of each.
struct Splitting {
  int points = 0;
  int elements = 0;
};

template <class F>
struct Rows {
  std::string layout;
  std::string name;
  const char* order;

  /// run(torsion, inputs) returns the lanes that it accepted, which must be all. The column "parts"
  /// is given each prime power's inputs for nothing, and "apart" derives them from the whole.
  template <class Run>
  void add(const std::string& function, Splitting splitting, Run run,
           std::size_t items = F::lanes) const {
    const auto checked = [run](const Torsion<F>& torsion, const Inputs<F>& inputs) {
      if (!declassify(run(torsion, inputs)).all()) throw std::logic_error("an input was refused");
    };
    const auto by_parts = [checked](Splitting split) {
      return [=](const Inputs<F>& inputs) {
        for (const Torsion<F>& part : inputs.parts) {
          const boost::multiprecision::cpp_int cofactor = inputs.whole.n.value() / part.n.value();
          for (int i = 0; i < split.points; ++i) {
            auto point = multiple(inputs.whole.r, cofactor, part.a);
            benchmark::DoNotOptimize(point);
          }
          for (int i = 0; i < split.elements; ++i) {
            auto element = pow(inputs.whole.weil, cofactor);
            benchmark::DoNotOptimize(element);
          }
          checked(part, inputs);
        }
        return 0;
      };
    };
    const auto whole = [checked](const Inputs<F>& inputs) {
      return checked(inputs.whole, inputs), 0;
    };
    const std::string row = "orders/" + name + ", " + layout + ": `" + function + "`/";
    support::add_with<Inputs<F>>(row + "apart", items, by_parts(splitting), order);
    support::add_with<Inputs<F>>(row + "parts", items, by_parts({}), order);
    support::add_with<Inputs<F>>(row + "composite", items, whole, order);
  }
};

template <class F>
void add_order(const Rows<F>& rows) {
  using T = const Torsion<F>&;
  using I = const Inputs<F>&;
  const auto find_bases = [](T t, I inputs) {
    auto valid = F::Mask::all();
    for (const F& a : inputs.sample) valid = valid & torsion_basis_vartime(a, t.n).valid;
    return valid;
  };
  rows.add("torsion_basis_vartime", {}, find_bases, 16);
  rows.add("has_order", {.points = 1}, [](T t, I) { return has_order(t.r, t.n, t.a); });
  rows.add("weil_pairing", {.points = 3},
           [](T t, I) { return ~is_zero(weil_pairing(t.basis, t.a, t.n)); });
  rows.add("tate_pairing", {.points = 1},
           [](T t, I) { return ~is_zero(tate_pairing(t.basis, t.a, t.n)); });
  rows.add("discrete_log", {.elements = 2},
           [](T t, I) { return discrete_log(t.weil, t.weil, t.n).valid; });
  rows.add("coordinates", {.points = 4},
           [](T t, I) { return coordinates(t.r, t.basis, t.a, t.n).valid; });
  const auto passengers = [] {
    return Basis<F>{F::from_integer(2), F::from_integer(3), F::from_integer(5)};
  };
  rows.add("smooth_isogeny", {.points = 1}, [=](T t, I) {
    Basis<F> pushed = passengers();
    return smooth_isogeny(t.a, t.r, t.n, pushed).valid;
  });
  rows.add("dual_smooth_isogeny", {.points = 2}, [=](T t, I) {
    Basis<F> pushed = passengers();
    return dual_smooth_isogeny(t.a, t.r, t.basis.q, t.n, pushed).valid;
  });
}

/// The forms for points with y, which lie on the curve itself.
template <class F>
void add_points_with_y(const std::string& layout) {
  struct Points {
    F a = some_curves<F>(0);
    Order n = on_curve;
    LiftedBasis<F> basis = lift_basis(torsion_basis_vartime(a, n).value, a);
    CurvePoint<F> p{a, basis.p};
    CurvePoint<F> q{a, basis.q};
  };
  const auto add = [&](const std::string& function, auto run) {
    support::add_with<Points>("orders/with y, " + layout + ": `" + function + "`/composite",
                              F::lanes, run);
  };
  add("weil_pairing", [](const Points& in) { return weil_pairing(in.p, in.q, in.n); });
  add("tate_pairing", [](const Points& in) { return tate_pairing(in.p, in.p, in.n); });
  add("coordinates", [](const Points& in) { return coordinates(in.q, in.p, in.q, in.n); });
}

template <class F>
void add_layout(const std::string& layout) {
  add_points_with_y<F>(layout);
  add_order<F>({layout, "two primes", "7^16 * 17^9"});
  add_order<F>({layout, "curve", on_curve});
  add_order<F>({layout, "twist", "11^18 * 19 * 23^13 * 47 * 79 * 83 * 89 * 151 * 3347"});
}

[[maybe_unused]] const bool registered = [] {
  add_layout<Fp2<Fp<P253>>>("batched");
  add_layout<Fp2<LowLatencyFp<P253>>>("single");
  support::add("orders/`Order::parse`/composite", 1,
               [] { return Order::parse(on_curve).has_value(); });
  return true;
}();

}  // namespace
