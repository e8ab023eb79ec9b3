/// \file
/// The storage for one element in 64-bit words, without SIMD.
#pragma once

#include <isosimd/field/detail/backend/common/canonical.hpp>
#include <isosimd/field/detail/backend/common/modulus.hpp>
#include <isosimd/simd/detail/scalar/word_arithmetic.hpp>
#include <isosimd/simd/detail/simd.hpp>
#include <isosimd/simd/mask.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P>
using WordModulus = Modulus<P, 64, static_cast<int>(P::value.size())>;

/// The words of p, in memory. As immediate operands they would take more instructions.
template <class P>
ISOSIMD_INLINE inline const Word* prime_words() {
  return in_memory(P::value).data();
}

template <class P>
struct ScalarLimbs : CanonicalValues<ScalarLimbs<P>, Residue<P>> {
  using Mod = WordModulus<P>;
  using Element = Residue<P>;
  static constexpr std::size_t lanes = 1;

  ISOSIMD_NOINLINE static void add(Element& result, const Element& x, const Element& y) {
    sum_words_modulo<Mod::count>(result.data(), x.data(), y.data(), prime_words<P>());
  }

  ISOSIMD_NOINLINE static void difference(Element& result, const Element& x, const Element& y) {
    sum_words_modulo<Mod::count, true>(result.data(), x.data(), y.data(), prime_words<P>());
  }

  static void select(Element& result, const Mask<1>& mask, const Element& if_set,
                     const Element& if_clear) {
    select_words<Mod::count>(result.data(), mask.words()[0], if_set.data(), if_clear.data());
  }

  static constexpr void copy_lane(Element& result, std::size_t, const Element& source,
                                  std::size_t) {
    result = source;
  }
  static constexpr void write(Element& result, std::size_t, const Element& value) {
    result = value;
  }
  static Element read(const Element& x, std::size_t) { return x; }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
