/// \file
/// Isogenies whose degree is a power of any prime.
#pragma once

#include <isosimd/curve/small_chain.hpp>
#include <isosimd/detail/curve/odd_chain.hpp>

#include <cstddef>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// The isogeny of degree L^exponent, for a prime L above 3, whose kernel `kernel` generates.
/// Replaces each of `points` with its image. The kernel point must have exactly that order.
///
/// Each step takes Vélu's formulas or square-root Vélu, whichever is cheaper. Constant time: it
/// depends on the degree and the number of points alone.
template <unsigned L, Field F>
  requires(L != 2 && L != 3)
[[nodiscard]] ChainImage<F> isogeny_chain(const Curve<F>& domain, const Point<F>& kernel,
                                          std::size_t exponent,
                                          std::span<Point<std::type_identity_t<F>>> points = {}) {
  return detail::chain_image(domain, kernel, exponent, [&](Curve<F>& curve) {
    return detail::walk_odd_chain(curve, kernel, detail::power_of<L>(exponent), points);
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET
