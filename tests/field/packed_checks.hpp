/// \file
/// What the tests of packed values share.
#pragma once

#include <isosimd/field/fp2_functions.hpp>

#include "support/checked.hpp"

namespace test {

/// R is only eight times this in limbs of 52 bits, so long sums need partial reductions.
using Tight = isosimd::Prime<"2^101-69">;
/// R / p is 819, which leaves a factor in Fp2 three terms.
using ThreeTerms = isosimd::Prime<"5*2^248-1">;
template <class P>
using OnMultiplier = isosimd::Fp<P, isosimd::SideBySide<isosimd::Lanes<4>>, isosimd::Radix<52>,
                                 isosimd::detail::Checked>;

/// An element whose operators compute at once. Expected values use it, because each new shape of
/// expression would be compiled again for every field.
template <class F>
struct Eager {
  F value;

  friend Eager operator+(const Eager& x, const Eager& y) { return {x.value + y.value}; }
  friend Eager operator-(const Eager& x, const Eager& y) { return x + -1 * y; }
  friend Eager operator*(const Eager& x, const Eager& y) { return {x.value * y.value}; }
  friend Eager operator*(int n, const Eager& x) { return Eager{F::from_integer(n)} * x; }
  friend Eager square(const Eager& x) { return x * x; }
};

template <class F>
bool same(const F& x, const Eager<F>& expected) {
  return x.to_bytes() == expected.value.to_bytes();
}

}  // namespace test
