/// \file
/// Finds the element of Fp2 that another system's generator stands for, given that system's
/// modulus.
#pragma once

#include <isosimd/field/detail/element_reader.hpp>

#include <optional>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The value of a polynomial at x, or nothing if the text is not a polynomial.
template <class F>
ISOSIMD_NOINLINE std::optional<F> polynomial_at(std::string_view polynomial, const F& x) {
  Scanner scanner(polynomial);
  F value;
  ElementReader<F>(scanner, {.value = x, .has_modulus = true}).read_polynomial(value);
  scanner.expect_end();
  if (scanner.failed()) return std::nullopt;
  return value;
}

/// A root of the modulus, or nothing if the modulus is not an irreducible quadratic over Fp. It
/// always picks the same root, so all texts of one field are mapped by the same isomorphism. For
/// x^2 + 1 it picks i.
template <class F>
ISOSIMD_NOINLINE std::optional<F> root_of_modulus(std::string_view modulus) {
  using Base = typename F::Base;
  // The coefficients follow from two values: a x^2 + b x + c is c at 0, and (c - a) + b i at i.
  const auto at_zero = polynomial_at(modulus, F::zero());
  const auto at_i = polynomial_at(modulus, F::from_integer(0, 1));
  if (!at_zero || !at_i || !has_prime_modulus<F>()) return std::nullopt;
  const Base scale = inverse(at_zero->real() - at_i->real());
  const Base real = -at_i->imaginary() * Base(scale * Base::template power_of_two<-1>());
  const F root(real, sqrt(at_zero->real() * scale - square(real)));

  const auto at_root = polynomial_at(modulus, root);
  if (!at_root || !vanishes(*at_root) || vanishes(root.imaginary())) return std::nullopt;
  return root;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
