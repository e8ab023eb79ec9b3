/// \file
/// A root of u^3 - c u + d. One such cubic relates a Montgomery coefficient to its j-invariant, and
/// another is the right side of a short Weierstrass equation.
#pragma once

#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/detail/public_integer.hpp>
#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Cantor and Zassenhaus's method (1981), which needs neither a cube root nor an extension field.
/// At each root in F, (u + shift)^((|F| - 1) / 2) is 1 or -1. If exactly one root has one of the
/// signs, two steps of Euclid's algorithm isolate it. That holds for about three shifts in four.
template <Field F>
class CubicRoots {
  /// A polynomial modulo the cubic, with the constant term first.
  using Polynomial = std::array<F, 3>;

 public:
  CubicRoots(const F& c, const F& d) : c_(c), d_(d) {}

  /// It is zero exactly if the cubic has a double root.
  [[nodiscard]] ISOSIMD_NOINLINE F discriminant() const {
    const auto [four_cc, dd] = together(square(c_ + c_), square(d_));
    return four_cc * c_ - F::from_integer(27) * dd;
  }

  /// One root in each of the `wanted` lanes that has any. In those lanes the cubic must have no
  /// double root.
  [[nodiscard]] ISOSIMD_NOINLINE Masked<F> any_vartime(typename F::Mask wanted) const {
    // With a square discriminant, the cubic has three roots or none.
    const auto is_all_or_none = is_square(discriminant());
    Masked<F> found{};
    F shift = F::zero();
    for (unsigned tried = 0; tried < most_shifts && declassify(wanted).any(); ++tried) {
      shift += stride();
      // Over a tiny Fp2, p strides lead back to the start, so the search moves on to another line.
      if (F::Prime::bits < 7 && (tried + 1U) % F::Prime::value[0] == 0) shift += F::one();
      const Polynomial signs = euler_power(shift);
      for (const F& sign : {F::one(), F(-F::one())}) {
        const F root = common_root({signs[0] - sign, signs[1], signs[2]});
        const auto is_new = wanted & equal(F(root * F(square(root))), F(c_ * root - d_));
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
  static constexpr unsigned most_shifts = 64;  ///< all fail with probability 2^-128

  /// The distance between shifts. It lies outside Fp if possible, since a shift in Fp cannot tell
  /// conjugate roots apart.
  static F stride() {
    if constexpr (extension_degree<F> == 2) {
      return F::from_integer(1, 1);
    } else {
      return F::one();
    }
  }

  /// Cost: 7M + 3S.
  [[nodiscard]] ISOSIMD_NOINLINE Polynomial squared(const Polynomial& f) const {
    const auto [constant, middle, quartic] = together(square(f[0]), square(f[1]), square(f[2]));
    const auto [linear, outer, cubic] =
        together((f[0] + f[0]) * f[1], (f[0] + f[0]) * f[2], (f[1] + f[1]) * f[2]);
    const auto [c_cubic, d_cubic, c_quartic, d_quartic] =
        together(c_ * cubic, d_ * cubic, c_ * quartic, d_ * quartic);
    return {constant - d_cubic, linear + c_cubic - d_quartic, middle + outer + c_quartic};
  }

  /// f (u + shift). Cost: 5M.
  [[nodiscard]] ISOSIMD_NOINLINE Polynomial times_linear(const Polynomial& f,
                                                         const F& shift) const {
    const auto [constant, linear, quadratic, c_cubic] =
        together(shift * f[0], shift * f[1], shift * f[2], c_ * f[2]);
    return {constant - d_ * f[2], linear + f[0] + c_cubic, quadratic + f[1]};
  }

  /// (u + shift)^((|F| - 1) / 2).
  [[nodiscard]] Polynomial euler_power(const F& shift) const {
    const auto exponent = unit_count<F>();
    Polynomial power{F::one(), F::zero(), F::zero()};
    in_environment<F>([&] {
      for (unsigned bit = bit_count(exponent) - 1; bit > 0; --bit) {
        power = squared(power);
        if (bit_test(exponent, bit)) power = times_linear(power, shift);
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
  F d_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
