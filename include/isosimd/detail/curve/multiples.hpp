/// \file
/// Montgomery's ladder, multiples by public numbers, and orders. All are right for every point.
#pragma once

#include <isosimd/curve/montgomery/prime_power.hpp>
#include <isosimd/curve/montgomery/small_isogeny.hpp>
#include <isosimd/detail/curve/ladder.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Field F>
ISOSIMD_NOINLINE typename F::Mask have_same_x(const Point<F>& p, const Point<F>& q) {
  const auto [left, right] = together(p.x * q.z, q.x * p.z);
  return equal(left, right);
}

/// z^4 (x^3 + a x^2 + x) at x / z: a square if the point's y lies in the field.
template <Field F>
ISOSIMD_NOINLINE F y_squared(const Point<F>& p, const F& a) {
  const auto [xz, xx, zz] = together(p.x * p.z, p.x * p.x, p.z * p.z);
  const F linear = a * xz;
  return xz * (xx + linear + zz);
}

/// `ladder_step` for a difference (x : 1). Cost: 6M + 4S.
template <Field F>
ISOSIMD_NOINLINE void affine_ladder_step(Point<F>& p, Point<F>& q, const F& x,
                                         const UnitCurve<F>& e) {
  const auto [sum, distance] = add_sub(p.x, p.z);
  const auto [plus, minus, u, v] =
      values_of(doubling::squared(sum, distance), addition::crossed(sum, distance, q));
  assign_values(std::tie(q.x, q.z), addition::squared(u, v));
  q.z *= x;
  finish_doubling(p, plus, minus, e);
}

/// Whether an inversion costs less than the 2M that it saves on each bit. It takes about a product
/// in Fp for each bit of p. Side by side, those 2M are free.
template <Field F>
bool gains_by_affine_ladder(std::size_t bits) {
  constexpr std::size_t products_in_fp = extension_degree<F> == 2 ? 6 : 2;
  return F::ways == 1 && products_in_fp * bits > F::Prime::bits + 32 && has_prime_modulus<F>();
}

/// [k]P and [k + 1]P, for the lowest `bits` bits of each lane's k.
template <Field F>
ISOSIMD_NOINLINE std::array<Point<F>, 2> consecutive_multiples(const Point<F>& p,
                                                               const ScalarsOf<F>& scalars,
                                                               std::size_t bits,
                                                               const Curve<F>& e) {
  require_bits<F>(scalars, bits);
  std::array<Point<F>, 2> pair{{{F::one(), F::zero()}, p}};
  const bool is_affine = gains_by_affine_ladder<F>(bits);
  F x;
  UnitCurve<F> unit;
  if (is_affine) {
    const F scale = inverse(p.z * e.c24);
    assign_together(std::tie(x, unit.a24), p.x * e.c24 * scale, e.a24 * p.z * scale);
  }
  typename F::Mask odd;
  in_environment<F>([&] {
    for (std::size_t bit = bits; bit-- > 0;) {
      const auto ones = lanes_with_bit<F>(scalars, bit);
      conditional_swap(ones ^ odd, pair[0], pair[1]);
      odd = ones;
      if (is_affine) {
        affine_ladder_step(pair[0], pair[1], x, unit);
      } else {
        ladder_step(pair[0], pair[1], p, e);
      }
    }
  });
  conditional_swap(odd, pair[0], pair[1]);

  // No differential sum has the identity or (0, 0) as its difference, but their multiples
  // alternate.
  Point<F> first{p.x + p.z, F::zero()};
  Point<F> second = p;
  conditional_swap(odd, first, second);
  const auto alternates = is_zero(p.x) | is_zero(p.z);
  conditional_assign(alternates, pair[0], first);
  conditional_assign(alternates, pair[1], second);
  return pair;
}

/// A public integer as the scalar of every lane. It refers to its bytes.
template <Field F>
struct SharedScalar {
  explicit SharedScalar(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
    scalars.fill(bytes);
    if (bytes.empty()) return;
    bits = 8 * (bytes.size() - 1) + static_cast<std::size_t>(bit_length_vartime(bytes.back()));
  }

  ScalarsOf<F> scalars;
  std::size_t bits = 0;
};

template <std::size_t N>
std::array<std::uint8_t, 8 * N> bytes_of(const Words<N>& n) {
  std::array<std::uint8_t, 8 * N> bytes{};
  words_to_bytes(bytes, n);
  return bytes;
}

template <Field F>
Point<F> times_bytes(const Point<F>& p, std::span<const std::uint8_t> n, const Curve<F>& e) {
  const SharedScalar<F> shared(n);
  return consecutive_multiples(p, shared.scalars, shared.bits, e)[0];
}

/// Doubling takes half the products of a ladder's step, and tripling two thirds for each bit.
template <Field F>
ISOSIMD_NOINLINE Point<F> times_power(Point<F> p, PrimePower power, const Curve<F>& e) {
  if (power.prime > 3) {
    in_words(power, [&](std::uint64_t factor) {
      p = times_bytes(p, bytes_of(Words<1>{factor}), e);
      return true;
    });
  } else {
    in_environment<F>([&] {
      for (std::size_t i = 0; i < power.exponent; ++i) {
        power.prime == 2 ? double_into(p, p, e) : triple_into(p, p, e);
      }
    });
  }
  return p;
}

/// [n]P, for an n that is not zero and may have many factors 2 and 3.
template <Field F, std::size_t N>
Point<F> times_cofactor(Point<F> p, Words<N> n, const Curve<F>& e) {
  for (PrimePower power : {PrimePower{2, 0}, PrimePower{3, 0}}) {
    for (; const auto rest = cofactor_of(n, {power.prime, 1}); ++power.exponent) n = *rest;
    p = times_power(p, power, e);
  }
  return bit_length_vartime(n) == 1 ? p : times_bytes(p, bytes_of(n), e);
}

/// The lanes in which the curve is not singular and the point has exactly this prime order.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask has_prime_order(const Point<F>& p, std::uint32_t prime,
                                                  const Curve<F>& e) {
  return is_identity(times_power(p, {prime, 1}, e)) & ~(is_zero(p.z) | is_singular(e));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
