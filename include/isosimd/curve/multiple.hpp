/// \file
/// Scalar multiples on the x-line. They are right for every point, the identity and (0, 0)
/// included, on every curve for which `is_singular` does not hold.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/detail/curve/multiples.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// [k]P, for the lowest `bits` bits of each lane's secret k. Constant time. Cost: 8M + 4S a bit,
/// or 6M + 4S and an inversion where that is less.
template <Field F>
[[nodiscard]] Point<F> multiple(const Point<F>& p, const Scalars<F::lanes>& scalars,
                                std::size_t bits, const Curve<F>& e) {
  return detail::consecutive_multiples(p, scalars, bits, e)[0];
}

/// [k]P, for a public little-endian k. Constant time in the point and the curve.
template <Field F>
[[nodiscard]] Point<F> multiple(const Point<F>& p, std::span<const std::uint8_t> k,
                                const Curve<F>& e) {
  return detail::times_bytes(p, k, e);
}

/// [k]P, for a public k. Constant time in the point and the curve.
template <Field F>
[[nodiscard]] Point<F> multiple(const Point<F>& p, std::uint64_t k, const Curve<F>& e) {
  return multiple(p, detail::bytes_of(detail::Words<1>{k}), e);
}

/// [k]P, for a public k of either sign and up to 128 bits. Constant time in the point and the
/// curve.
template <Field F, class Integer>
  requires std::is_convertible_v<const Integer&, std::uint64_t>
[[nodiscard]] Point<F> multiple(const Point<F>& p, const Integer& k, const Curve<F>& e) {
  return multiple(p, detail::bytes_of(detail::AnyInteger(k).magnitude), e);
}

/// [L^exponent]P, by doublings for L = 2 and triplings for L = 3. Constant time in the point and
/// the curve.
template <unsigned L, Field F>
[[nodiscard]] Point<F> multiple_by_power(const Point<F>& p, std::size_t exponent,
                                         const Curve<F>& e) {
  return detail::times_power(p, detail::power_of<L>(exponent), e);
}

/// The lanes in which the curve is not singular and P has order exactly L^exponent. Constant time.
template <unsigned L, Field F>
[[nodiscard]] typename F::Mask has_order(const Point<F>& p, std::size_t exponent,
                                         const Curve<F>& e) {
  if (exponent == 0) return detail::is_identity(p) & ~is_singular(e);
  if (!detail::value_of<F>(detail::power_of<L>(exponent))) return {};
  return detail::has_prime_order(multiple_by_power<L>(p, exponent - 1, e), L, e);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
