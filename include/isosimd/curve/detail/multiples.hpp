/// \file
/// The Montgomery ladder, multiples by public numbers, and tests of orders. All are right for every
/// point.
#pragma once

#include <isosimd/curve/detail/kummer_isogeny.hpp>
#include <isosimd/curve/detail/ladder.hpp>
#include <isosimd/curve/detail/prime_factors.hpp>
#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// z^4 (x^3 + a x^2 + x) at x / z: a square if the point's y lies in the field.
template <Field F>
ISOSIMD_NOINLINE F y_squared(const Point<F>& p, const F& a) {
  const auto [xz, xx, zz] = together(p.x * p.z, p.x * p.x, p.z * p.z);
  const F linear = a * xz;
  return xz * (xx + linear + zz);
}

/// Whether it pays to normalise the curve and the point before a ladder. That saves 2M on each bit,
/// and costs an inversion: about one product in Fp for each bit of p. A side-by-side field has
/// spare ways for those 2M, and gains nothing.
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
  using Four = Packed<F, 4>;
  Four points(F::one(), F::zero(), p.x, p.z);
  typename F::Mask odd;
  const auto run = [&](const auto& known) {
    odd = formula::montgomery_ladder(
        points, known, bits, [&](std::size_t bit) { return lanes_with_bit<F>(scalars, bit); });
  };
  in_environment<F>([&] {
    if (!gains_by_affine_ladder<F>(bits)) return run(Four(e.c24, e.a24, p.x, p.z));
    const F scale = inverse(p.z * e.c24);
    const auto [x, a24] = together(p.x * e.c24 * scale, e.a24 * p.z * scale);
    run(knowing<1, unknown, unknown, 1>(Four(F::one(), a24, x, F::one())));
  });
  std::array<Point<F>, 2> pair;
  points.unpack(pair[0].x, pair[0].z, pair[1].x, pair[1].z);
  conditional_swap(odd, pair[0], pair[1]);

  // Differential addition fails if the difference P is the identity or (0, 0). The multiples of
  // such a P are the identity for an even k, and P for an odd k.
  Point<F> first{p.x + p.z, F::zero()};
  Point<F> second = p;
  conditional_swap(odd, first, second);
  const auto alternates = is_zero(p.x) | is_zero(p.z);
  conditional_assign(alternates, pair[0], first);
  conditional_assign(alternates, pair[1], second);
  return pair;
}

/// [n]P, for a public n.
template <Field F, std::size_t N>
Point<F> times_words_vartime(const Point<F>& p, const Words<N>& n, const Curve<F>& e) {
  std::array<std::uint8_t, 8 * N> bytes{};
  words_to_bytes(bytes, n);
  ScalarsOf<F> scalars;
  scalars.fill(bytes);
  return consecutive_multiples(p, scalars, static_cast<std::size_t>(bit_length_vartime(n)), e)[0];
}

/// [l^e]P. The primes 2 and 3 avoid the ladder: for each bit, doubling needs half of its products,
/// and tripling two thirds.
template <Field F>
ISOSIMD_NOINLINE Point<F> times_power(Point<F> p, PrimePower power, const Curve<F>& e) {
  if (power.prime > 3) {
    for_each_word_factor(
        power, [&](std::uint64_t factor) { p = times_words_vartime(p, Words<1>{factor}, e); });
  } else {
    in_environment<F>([&] {
      p = power.prime == 2 ? times_small_power<2>(p, power.exponent, e)
                           : times_small_power<3>(p, power.exponent, e);
    });
  }
  return p;
}

/// The lanes in which the curve is not singular and the point is the identity.
template <Field F>
typename F::Mask has_order_one(const Point<F>& p, const Curve<F>& e) {
  return is_identity(p) & ~is_singular(e);
}

/// The lanes in which the curve is not singular and the point has exactly this prime order.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask has_prime_order(const Point<F>& p, std::uint32_t prime,
                                                  const Curve<F>& e) {
  return is_identity(times_power(p, {prime, 1}, e)) & ~(is_zero(p.z) | is_singular(e));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
