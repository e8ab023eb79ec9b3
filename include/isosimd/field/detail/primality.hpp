/// \file
/// Tests whether a field's modulus is prime. The test runs once, at run time, because it would
/// exceed the compilers' limits on constant evaluation.
#pragma once

#include <isosimd/core/detail/fail.hpp>
#include <isosimd/field/detail/public_power.hpp>
#include <isosimd/field/detail/residue_tests.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A prime that derives from this class, as the named primes do, is not tested.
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

  /// The strong probable-prime test (Miller-Rabin) to base 2.
  static bool passes_fermat() {
    constexpr int s = two_adicity<P>();
    F x = public_power(F(F::one() + F::one()), prime_exponent<P>(1, s));
    if (same(x, F::one())) return true;
    for (int r = 0; r < s; ++r, x *= x) {
      if (opposite(x, F::one())) return true;
    }
    return false;
  }

  /// The Lucas test. Let V_0 = 2, V_1 = t and V_(k+1) = t V_k - V_(k-1), where t^2 - 4 is not a
  /// square, and let p + 1 = 2^s d with d odd. If p is prime, then V_d is 2 or -2, or V_(2^r d) = 0
  /// for some r < s - 1.
  static bool passes_lucas() {
    const F two = F::one() + F::one();
    F t = two + F::one();
    // The search for t would never end if the modulus were a perfect square. The limit is above
    // Bach's bound for the least non-square.
    for (auto tries = std::int64_t{P::bits} * P::bits;
         holds(square_lanes<F>((t + two) * (t - two))); t += F::one()) {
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

/// Ends the program if the modulus is composite. It is for functions that cannot return an error.
template <class F>
void require_prime_modulus() {
  if (!has_prime_modulus<F>()) refuse_composite_modulus();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
