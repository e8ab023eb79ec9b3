/// \file
/// Zero tests, comparisons, Legendre symbols and inverses. They read each lane as an integer, in
/// scalar code.
#pragma once

#include <isosimd/core/detail/integer/binary_gcd.hpp>
#include <isosimd/core/detail/modes.hpp>
#include <isosimd/field/detail/expression/evaluate.hpp>
#include <isosimd/simd/mask.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls test() on each lane's Montgomery form, as an integer below p, and collects the masks.
template <class F, class Test>
typename F::Mask test_residues(const F& x, Test test) {
  return F::Mask::from_words(
      [&](std::size_t lane) { return test(BackendOf<F>::read(Access::limbs(x), lane)); });
}

template <class F>
ISOSIMD_NOINLINE typename F::Mask zero_lanes(const F& x) {
  if constexpr (TestsZero<BackendOf<F>>) {
    return BackendOf<F>::zero_lanes(Access::limbs(x));
  } else {
    return test_residues(x, [](const auto& residue) { return words_zero_mask(residue); });
  }
}

template <class F>
ISOSIMD_NOINLINE typename F::Mask odd_lanes(const F& x) {
  const auto bytes = x.to_bytes();
  return F::Mask::from_words([&](std::size_t lane) { return mask_from_bit(bytes[lane][0]); });
}

/// The lanes in which x's bytes are less than y's, as little-endian integers.
template <class F>
ISOSIMD_NOINLINE typename F::Mask lesser_lanes(const F& x, const F& y) {
  constexpr std::size_t size = words_for(int{8 * sizeof(typename F::Bytes)});
  const auto left = x.to_bytes();
  const auto right = y.to_bytes();
  return F::Mask::from_words([&](std::size_t lane) {
    return words_less_mask(words_from_bytes<size>(left[lane]), words_from_bytes<size>(right[lane]));
  });
}

/// The lanes whose Jacobi symbol is not -1.
template <class F>
ISOSIMD_NOINLINE typename F::Mask square_lanes(const F& x) {
  using P = typename F::Prime;
  // The limbs hold x R, so the symbol flips if R is not a square. R is a power of two, so that
  // happens only if 2 is not a square and the exponent is odd.
  constexpr bool two_is_square = P::value[0] % 8 == 1 || P::value[0] % 8 == 7;
  constexpr bool r_is_square = two_is_square || BackendOf<F>::montgomery_bits % 2 == 0;
  const ModeScope<TimingControl> modes;
  return test_residues(x, [](const auto& residue) {
    const auto negative =
        BinaryGcd<P::value.size()>::jacobi_is_negative(residue, P::value, P::bits);
    return (r_is_square ? ~negative : negative) | words_zero_mask(residue);
  });
}

/// Whether a binary GCD in each lane is faster than the power x^(p - 2). The power serves all lanes
/// at once, but its time grows with the cube of p's length. On four lanes of Zen 3 they tie at 434
/// bits.
template <class F>
inline constexpr bool inverts_lane_by_lane = F::lanes == 1 || F::Prime::bits > 112 * int{F::lanes};

/// Whether a binary Jacobi symbol in each lane is faster than the power x^((p - 1) / 2). It is
/// cheaper than a binary inversion, so it wins from shorter primes on.
template <class F>
inline constexpr bool finds_symbols_lane_by_lane =
    F::lanes == 1 || F::Prime::bits > 64 * int{F::lanes};

template <class F>
ISOSIMD_NOINLINE F inverse_of_lanes(const F& x) {
  using P = typename F::Prime;
  using K = BackendOf<F>;
  const ModeScope<TimingControl> modes;
  F result;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    K::write(Access::limbs(result), lane,
             BinaryGcd<P::value.size()>::inverse(K::read(Access::limbs(x), lane), P::value, P::bits,
                                                 minus_prime_inverse<P>));
  }
  // The limbs now hold 1 / (x R). The Montgomery form of 1 / x is R^2 times that.
  for (int i = 0; i < 2; ++i) result *= F::template power_of_two<K::montgomery_bits>();
  return result;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
