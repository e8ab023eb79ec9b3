// The lane-per-element backends of the CSIDH and CTIDH primes. Rates count elements.
#include <isosimd/field/field.hpp>

#include <string>

#include "support/add.hpp"

using namespace isosimd;

namespace {

/// Times step(a, b), each on the result of the last.
template <class F>
void add(const std::string& name, void (*step)(F&, const F&)) {
  support::add_loop(name, F::lanes, [step](benchmark::State& state) {
    F a = F::from_integer(3);
    const F b = F::from_integer(5);
    while (state.KeepRunning()) {
      step(a, b);
      benchmark::DoNotOptimize(a);
    }
  });
}

/// The products of a doubling, as a user would write them: with operators that copy their operands.
template <class F>
void double_copying(F& x, const F& z) {
  const F plus = square(x + z);
  const F minus = square(x - z);
  const F gap = plus - minus;
  x = plus * minus + (z * gap + minus) * gap;
}

using namespace borrowing;

template <class F>
void double_borrowing(F& x, const F& z) {
  const F plus = square(x + z);
  const F minus = square(x - z);
  const F gap = plus - minus;
  x = plus * minus + (z * gap + minus) * gap;
}

template <class F>
void add_formula() {
  add<F>("formula/`" + F::name() + "`/Borrowing", double_borrowing<F>);
  add<F>("formula/`" + F::name() + "`/Copying", double_copying<F>);
}

template <class F>
void add_operations() {
  const std::string row = "field/" + F::name() + "/";
  add<F>(row + "multiply", [](F& a, const F& b) { a *= b; });
  add<F>(row + "square", [](F& a, const F&) { a = square(a); });
  add<F>(row + "square, then multiply", [](F& a, const F& b) { a = square(a) * b; });
  add<F>(row + "a * b - b * b", [](F& a, const F& b) { a = a * b - b * b; });
  add<F>(row + "reduced sum", [](F& a, const F& b) { a += b; });
  add<F>(row + "inverse", [](F& a, const F&) { a = inverse(a); });
  add<F>(row + "is_square", [](F& a, const F& b) { conditional_assign(is_square(a), a, b); });
}

[[maybe_unused]] const bool registered = [] {
  add_formula<Fp<P511>>();
  add_formula<Fp<P511, Lanes<1>>>();
  add_formula<Fp<P2047>>();
  add_operations<Fp<P511, Lanes<4>, FloatRadix<47>>>();
  add_operations<Fp<P511, Lanes<8>, FloatRadix<47>>>();
  add_operations<Fp<P511, Lanes<4>, Radix<29>>>();
  add_operations<Fp<P511, Lanes<8>, Radix<29>>>();
  add_operations<Fp<P511, Lanes<1>, Radix<64>>>();
  add_operations<Fp<P1020>>();
  add_operations<Fp<P2047>>();
  return true;
}();

}  // namespace
