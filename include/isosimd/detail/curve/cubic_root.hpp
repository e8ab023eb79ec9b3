/// \file
/// A root of u^3 - c u + c, the cubic that ties a Montgomery coefficient to its j-invariant.
#pragma once

#include <isosimd/curve/montgomery/prime_power.hpp>
#include <isosimd/detail/curve/masked.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Cantor and Zassenhaus's method (1981), which needs neither a cube root nor an extension field.
/// At each root in F, (u + shift)^((|F| - 1) / 2) is 1 or -1. If one root is alone with its sign,
/// two steps of Euclid's algorithm isolate it. That holds for about three shifts in four.
template <Field F>
class CubicRoots {
  /// Modulo the cubic, with the constant term first.
  using Polynomial = std::array<F, 3>;

 public:
  explicit CubicRoots(const F& c) : c_(c) {}

  /// One root in each of the `wanted` lanes that has any. There the cubic must have no double root.
  [[nodiscard]] ISOSIMD_NOINLINE Masked<F> any_vartime(typename F::Mask wanted) const {
    // With a square discriminant, the cubic has three roots or none.
    const F discriminant = F(c_ + c_) + F(c_ + c_) - F::from_integer(27);  // but for a factor c^2
    const auto is_all_or_none = is_square(discriminant);
    Masked<F> found{};
    F shift = F::zero();
    for (int tried = 0; tried < most_shifts && declassify(wanted).any(); ++tried) {
      shift += stride();
      const Polynomial signs = half_power(shift);
      for (const F& sign : {F::one(), F(-F::one())}) {
        const F root = common_root({signs[0] - sign, signs[1], signs[2]});
        const auto is_new = wanted & equal(F(root * F(square(root))), F(c_ * (root - F::one())));
        conditional_assign(is_new, found.value, root);
        found.valid = found.valid | is_new;
        wanted = wanted & ~is_new;
      }
      // All three roots lie in F exactly if u^|F| is u.
      const Polynomial frobenius = times_linear(squared(signs), shift);
      wanted = wanted & (~is_all_or_none | (equal(frobenius[1], F::one()) & is_zero(frobenius[2])));
    }
    return found;
  }

 private:
  static constexpr int most_shifts = 64;  ///< which all fail with probability 2^-128

  /// Outside Fp if possible: shifts in Fp could not tell conjugate roots apart.
  static F stride() {
    if constexpr (extension_degree<F> == 2) {
      return F::from_integer(1, 1);
    } else {
      return F::one();
    }
  }

  /// Cost: 5M + 3S.
  [[nodiscard]] ISOSIMD_NOINLINE Polynomial squared(const Polynomial& f) const {
    const auto [constant, middle, quartic] = together(square(f[0]), square(f[1]), square(f[2]));
    const auto [linear, outer, cubic] =
        together((f[0] + f[0]) * f[1], (f[0] + f[0]) * f[2], (f[1] + f[1]) * f[2]);
    const auto [from_cubic, from_quartic] = together(c_ * cubic, c_ * quartic);
    return {constant - from_cubic, linear + from_cubic - from_quartic,
            middle + outer + from_quartic};
  }

  /// f (u + shift). Cost: 4M.
  [[nodiscard]] ISOSIMD_NOINLINE Polynomial times_linear(const Polynomial& f,
                                                         const F& shift) const {
    const auto [constant, linear, quadratic, from_cubic] =
        together(shift * f[0], shift * f[1], shift * f[2], c_ * f[2]);
    return {constant - from_cubic, linear + f[0] + from_cubic, quadratic + f[1]};
  }

  [[nodiscard]] Polynomial half_power(const F& shift) const {
    const auto exponent = unit_count<F>();
    Polynomial power{F::one(), F::zero(), F::zero()};
    in_environment<F>([&] {
      for (int bit = bit_length_vartime(exponent) - 1; bit > 0; --bit) {
        power = squared(power);
        if (bit_field(exponent, bit, 1) == 1) power = times_linear(power, shift);
      }
    });
    return power;
  }

  /// The root that f shares with the cubic, if it shares just one.
  [[nodiscard]] ISOSIMD_NOINLINE F common_root(const Polynomial& f) const {
    // Modulo the cubic, (f2 u - f1) f has degree 1.
    const Polynomial shifted = times_linear(f, F::zero());
    const auto [u0, v0, u1, v1] =
        together(f[2] * shifted[0], f[1] * f[0], f[2] * shifted[1], f[1] * f[1]);
    return (v0 - u0) * inverse(u1 - v1);
  }

  F c_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
