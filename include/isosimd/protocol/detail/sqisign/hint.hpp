/// \file
/// The hints that say where a curve's basis lies, and the search for an index that a hint omits.
#pragma once

#include <isosimd/field/predicates.hpp>
#include <isosimd/protocol/detail/sqisign/fields.hpp>
#include <isosimd/protocol/detail/sqisign/public_masks.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// With h for the index, the basis comes from the point at x = hA, or at x = -A / (1 + ih).
struct Hint {
  bool divides = false;  ///< chooses the second form
  unsigned index = 0;    ///< zero until it is searched for, if it does not fit seven bits

  static Hint from_byte(std::uint8_t byte) { return {byte % 2 == 1, byte / 2U}; }
};

/// The least index from 128 on that suits the curve whose coefficient is A = real + imaginary * i,
/// or zero if there is none. On some curves no index suits, so the search has a bound. An honest
/// signer needs it with a probability near 2^-64.
template <class P>
ISOSIMD_NOINLINE unsigned searched_index(const ScalarField<P>& real,
                                         const ScalarField<P>& imaginary, bool divides) {
  using F = ScalarField<P>;
  // An element of Fp2 is a square exactly if its norm is one in Fp.
  const auto has_root = [](const F& x, const F& y) {
    return lanes_of(is_square(square(x) + square(y))).all();
  };
  const F u = square(real) - square(imaginary);  // A^2 = u + vi
  const F v = (real + real) * imaginary;
  const F& one = F::one();
  const bool coefficient_has_root = has_root(real, imaginary);

  constexpr unsigned first = 128;
  for (unsigned index = first; index < first + (divides ? 1024 : 256); ++index) {
    const F h = F::from_integer(index);
    if (divides) {
      // Neither 1 + ih nor ihA^2 - (1 + ih)^2 is a square.
      if (!has_root(one, h) && !has_root(h * (h - v) - one, h * (u - one - one))) return index;
    } else {
      // x^3 + Ax^2 + x = hA (h (h + 1) A^2 + 1) is a square, which may be zero. h lies in Fp,
      // so it is a square in Fp2.
      const F factor = h * (h + one);
      const F x = factor * u + one;
      const F y = factor * v;
      if (has_root(x, y) == coefficient_has_root || lanes_of(is_zero(x) & is_zero(y)).all()) {
        return index;
      }
    }
  }
  return 0;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
