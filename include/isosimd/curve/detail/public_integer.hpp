/// \file
/// Orders, degrees and cofactors that are known only at run time, on Boost.Multiprecision. Its
/// arithmetic takes variable time, so these integers must be public. No header of the fields or the
/// protocols may include this one.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/curve/detail/multiples.hpp>
#include <isosimd/curve/detail/prime_factors.hpp>

#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A `cpp_int` without expression templates. Its allocator lies in the target's namespace, so
/// objects that are compiled for different instruction sets do not share its code.
using PublicInteger = boost::multiprecision::number<
    boost::multiprecision::cpp_int_backend<0, 0, boost::multiprecision::signed_magnitude,
                                           boost::multiprecision::unchecked,
                                           WipingAllocator<boost::multiprecision::limb_type>>,
    boost::multiprecision::et_off>;

/// The order of a point over F has at most this many words.
template <class F>
inline constexpr std::size_t order_words = extension_degree<F> * F::Prime::value.size() + 1;

/// The length of n in bits. n must not be negative.
inline unsigned bit_count(const PublicInteger& n) {
  return n == 0 ? 0 : static_cast<unsigned>(msb(n)) + 1;
}

/// From little-endian words, of which there must be at least one.
inline PublicInteger integer_of_words(std::span<const std::uint64_t> words) {
  PublicInteger n;
  import_bits(n, words.begin(), words.end(), 64, false);
  return n;
}

template <class F>
PublicInteger characteristic() {
  return integer_of_words(F::Prime::value);
}

/// The order of F's multiplicative group.
template <class F>
PublicInteger unit_count() {
  const PublicInteger p = characteristic<F>();
  return (extension_degree<F> == 2 ? p * p : p) - 1;
}

inline PublicInteger product_of(PrimeFactors factors) {
  PublicInteger product = 1;
  for (const auto& [prime, exponent] : factors) {
    product *= pow(PublicInteger(prime), static_cast<unsigned>(exponent));
  }
  return product;
}

/// For the field's powers and the ladders, which take words. n must fit in `order_words<F>`.
template <class F>
Words<order_words<F>> words_of(const PublicInteger& n) {
  Words<order_words<F>> words{};
  export_bits(n, words.begin(), 64, false);
  return words;
}

/// [n]P, for a positive n. The factors 2 and 3 are taken out first, since doubling and tripling are
/// faster than a ladder.
template <Field F>
Point<F> times_cofactor(Point<F> p, PublicInteger n, const Curve<F>& e) {
  PrimePower twos{2, lsb(n)};
  PrimePower threes{3, 0};
  for (n >>= twos.exponent; n % 3U == 0; n /= 3U) ++threes.exponent;
  p = times_power(times_power(p, twos, e), threes, e);
  return n == 1 ? p : times_words_vartime(p, words_of<F>(n), e);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
