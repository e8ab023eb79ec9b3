/// \file
/// Picks the chain for the power of a prime.
#pragma once

#include <isosimd/curve/detail/even_chain.hpp>
#include <isosimd/curve/detail/odd_chain.hpp>

#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Stands for L where the primes are known only at run time. A known L spares the compiler the
/// chains of the other primes.
inline constexpr unsigned any_prime = 0;

/// Replaces the curve and the passengers with their images, for an exponent of at least 1. Returns
/// the lanes whose curve and kernel were as required.
template <unsigned L, Field F>
typename F::Mask run_power_chain(Curve<F>& curve, const Point<F>& kernel, PrimePower degree,
                                 std::span<Point<F>> passengers) {
  if constexpr (L == any_prime) {
    return degree.prime == 2   ? run_power_chain<2>(curve, kernel, degree, passengers)
           : degree.prime == 3 ? run_power_chain<3>(curve, kernel, degree, passengers)
                               : run_odd_chain(curve, kernel, degree, passengers);
  } else if constexpr (L == 2) {
    return run_even_chain(curve, kernel, degree.exponent, passengers);
  } else if constexpr (L == 3) {
    return run_ternary_chain(curve, kernel, degree.exponent, passengers);
  } else {
    return run_odd_chain(curve, kernel, degree, passengers);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
