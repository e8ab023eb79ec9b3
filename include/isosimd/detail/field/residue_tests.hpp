/// \file
/// What a prime field computes on each lane's residue: tests for zero and squares, and inverses.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>
#include <isosimd/detail/integer/binary_gcd.hpp>
#include <isosimd/simd/mask.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The mask of test(lane's Montgomery form, below p).
template <class F, class Test>
typename F::Mask test_residues(const F& x, Test test) {
  return F::Mask::from_words(
      [&](std::size_t lane) { return test(KernelOf<F>::read(Access::limbs(x), lane)); });
}

template <class F>
ISOSIMD_NOINLINE typename F::Mask zero_lanes(const F& x) {
  if constexpr (TestsZero<KernelOf<F>>) {
    return KernelOf<F>::zero_lanes(Access::limbs(x));
  } else {
    return test_residues(x, [](const auto& residue) { return words_zero_mask(residue); });
  }
}

/// The lanes whose Jacobi symbol is not -1.
template <class F>
ISOSIMD_NOINLINE typename F::Mask square_lanes(const F& x) {
  using P = typename F::Prime;
  // The limbs hold x * R, and R is a square unless it is an odd power of a non-square 2.
  constexpr bool two_is_square = P::value[0] % 8 == 1 || P::value[0] % 8 == 7;
  constexpr bool r_is_square = two_is_square || KernelOf<F>::montgomery_bits % 2 == 0;
  return test_residues(x, [](const auto& residue) {
    const auto negative =
        BinaryGcd<P::value.size()>::jacobi_is_negative(residue, P::value, P::bits);
    return (r_is_square ? ~negative : negative) | words_zero_mask(residue);
  });
}

/// Whether that beats an exponentiation, which serves all lanes at once but grows with the cube of
/// the length. On four lanes of Zen 3 they tie at 434 bits.
template <class F>
inline constexpr bool inverts_lane_by_lane = F::lanes == 1 || F::Prime::bits > 112 * int{F::lanes};

template <class F>
ISOSIMD_NOINLINE F inverse_of_lanes(const F& x) {
  using P = typename F::Prime;
  using K = KernelOf<F>;
  F result;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    K::write(Access::limbs(result), lane,
             BinaryGcd<P::value.size()>::inverse(K::read(Access::limbs(x), lane), P::value, P::bits,
                                                 minus_prime_inverse<P>));
  }
  // The limbs hold 1 / (x R), where R / x belongs.
  for (int i = 0; i < 2; ++i) result *= F::template power_of_two<K::montgomery_bits>();
  return result;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
