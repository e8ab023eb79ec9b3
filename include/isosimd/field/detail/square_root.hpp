/// \file
/// Square roots in a prime field.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/detail/modes.hpp>
#include <isosimd/field/detail/primality.hpp>
#include <isosimd/field/detail/public_power.hpp>
#include <isosimd/field/predicates.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The Tonelli-Shanks algorithm, with a sequence of operations that depends only on p. For p = 3
/// modulo 4 it is the one power x^((p + 1) / 4).
template <class F>
ISOSIMD_NOINLINE F square_root(const F& x) {
  using P = typename F::Prime;
  require_prime_modulus<F>();
  constexpr int s = two_adicity<P>();
  const ModeScope<TimingControl> modes;
  const F partial = public_power(x, prime_exponent<P>(1, s + 1));
  F root = partial * x;
  if constexpr (s > 1) {
    F generator = F::one();  // A non-square, found by a search that depends on p alone.
    while (declassify(is_square(generator)).any()) generator += F::one();
    generator = public_power(generator, prime_exponent<P>(1, s));

    // Invariant: root^2 = x * error, and the order of the error divides 2^(order - 1).
    F error = partial * root;
    for (int order = s; order > 1; --order) {
      F sign = error;
      for (int i = 2; i < order; ++i) sign = square(sign);
      const auto corrects = ~equal(sign, F::one());
      conditional_assign(corrects, root, root * generator);
      generator = square(generator);
      conditional_assign(corrects, error, error * generator);
    }
  }
  return root;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
