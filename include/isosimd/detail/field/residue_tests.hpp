/// \file
/// The lanes of a prime field that are zero, or squares.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>
#include <isosimd/detail/integer/jacobi.hpp>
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
    const auto negative = JacobiSymbol<P::value.size()>::is_negative(residue, P::value, P::bits);
    return (r_is_square ? ~negative : negative) | words_zero_mask(residue);
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
