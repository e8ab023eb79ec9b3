/// \file
/// Whether a field's modulus is prime, tested once at run time: no compiler would take that long.
#pragma once

#include <isosimd/detail/core/fail.hpp>
#include <isosimd/detail/field/public_power.hpp>
#include <isosimd/detail/field/residue_tests.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A base of the named primes, which spares them the test.
struct ProvenPrime {};

/// The test of Baillie, Pomerance, Selfridge and Wagstaff. No composite is known to pass it.
template <class F>
class PrimalityTest {
  using P = typename F::Prime;

 public:
  ISOSIMD_NOINLINE static bool passes() { return passes_fermat() && passes_lucas(); }

 private:
  static bool holds(const typename F::Mask& of_modulus) {
    return has_lane(declassify(of_modulus), 0);
  }
  static bool same(const F& x, const F& y) { return holds(zero_lanes<F>(x - y)); }
  static bool opposite(const F& x, const F& y) { return holds(zero_lanes<F>(x + y)); }

  /// The strong test to base 2.
  static bool passes_fermat() {
    constexpr int s = two_adicity<P>();
    F x = public_power(F(F::one() + F::one()), prime_exponent<P>(1, s));
    if (same(x, F::one())) return true;
    for (int r = 0; r < s; ++r, x *= x) {
      if (opposite(x, F::one())) return true;
    }
    return false;
  }

  /// With V_0 = 2, V_1 = t and V_(k+1) = t V_k - V_(k-1), where t^2 - 4 is no square, and with
  /// p + 1 = 2^s d: a prime has V_d = 2 or -2, or V_(2^r d) = 0 for some r below s - 1.
  static bool passes_lucas() {
    const F two = F::one() + F::one();
    F t = two + F::one();
    // Only a perfect square has no such t. Bach's bound for the least non-square is below this.
    for (long tries = long{P::bits} * P::bits; holds(square_lanes<F>((t + two) * (t - two)));
         t += F::one()) {
      if (--tries == 0) return false;
    }

    constexpr int s = low_ones<P>;
    F v[2]{two, t};  // V_k and V_(k+1)
    for (int i = P::bits; i >= s; --i) {
      const auto bit = bit_field(prime_successor<P>, i, 1);
      v[1 - bit] = v[0] * v[1] - t;
      v[bit] = v[bit] * v[bit] - two;
    }
    if (same(v[0], two) || opposite(v[0], two)) return true;
    for (int r = 0; r < s - 1; ++r, v[0] = v[0] * v[0] - two) {
      if (holds(zero_lanes(v[0]))) return true;
    }
    return false;
  }
};

template <class P>
inline constexpr bool is_proven_prime = std::is_base_of_v<ProvenPrime, P>;

template <class F>
bool has_prime_modulus() {
  if constexpr (is_proven_prime<typename F::Prime>) {
    return true;
  } else if constexpr (HasBase<F>) {
    return has_prime_modulus<typename F::Base>();
  } else {
    static const bool verdict = PrimalityTest<F>::passes();
    return verdict;
  }
}

[[noreturn]] inline void refuse_composite_modulus() {
  fail("the modulus is not prime, so it has no inverses, square roots or Legendre symbols.");
}

/// For a function that has no way to return an error, and no right answer modulo a composite.
template <class F>
void require_prime_modulus() {
  if (!has_prime_modulus<F>()) refuse_composite_modulus();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
