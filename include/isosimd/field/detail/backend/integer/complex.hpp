/// \file
/// Multiplication and squaring in Fp2 with lazy reduction, on unsigned limbs: Algorithms 3 and 6 of
/// Cheng, Fotiadis, Großschädl and Ryan.
#pragma once

#include <isosimd/field/detail/backend/contract.hpp>
#include <isosimd/field/detail/backend/integer/ifma_product.hpp>
#include <isosimd/field/detail/backend/integer/int32_product.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Computes (a_re + a_im i)(b_re + b_im i) with three products and two reductions:
///
///     re = a_re b_re - a_im b_im + p R / 2
///     im = (a_re + a_im)(b_re + b_im) - a_re b_re - a_im b_im.
///
/// The limits keep each product of parts below p R / 2, so that offset keeps `re` positive.
/// `minus_offset` is its negative. Columns may wrap modulo 2^64 before their final value.
template <class K, class Element, class Wide>
ISOSIMD_INLINE inline void multiply_by_karatsuba(Element& re, Element& im, const Element& a_re,
                                                 const Element& a_im, const Element& b_re,
                                                 const Element& b_im, const Wide& minus_offset) {
  using V = typename Element::Vector;
  Element a_sum;
  Element b_sum;
  Wide real;
  Wide imaginary;
  Wide mixed;
  K::product(real, a_re, b_re);
  K::add_parts(a_sum, a_re, a_im);
  K::product(imaginary, a_im, b_im);
  K::add_parts(b_sum, b_re, b_im);
  K::product(mixed, a_sum, b_sum);
  if constexpr (ReducesDifferences<K, Element, Wide>) {
    K::reduce_difference(im, mixed, real, imaginary);
    K::reduce_difference(re, real, imaginary, minus_offset);
  } else {
    for_each_limb<std::min(Wide::size, 2 * Element::size)>([&](int c) ISOSIMD_INLINE {
      const V x = real[c];
      const V y = imaginary[c];
      mixed[c] = mixed[c] - (x + y);
      real[c] = x - y - minus_offset[c];
    });
    K::reduce(re, real);
    K::reduce(im, mixed);
  }
}

/// Adds a complex square to the backend K: re = (a_re + a_im)(a_re - a_im), and im = (2 a_re) a_im.
/// One pass over the limbs computes the four factors, and carries those that need it.
template <class K>
class WithComplexSquare : public K {
 public:
  using K::limits;
  using typename K::Element;

  static constexpr bool can_square_complex(Bound a) {
    const auto fits = factor_fits(a);
    return limits.holds(limits.sum(a, K::negated(a))) && limits.holds(limits.sum(a, a)) &&
           std::ranges::find(fits, Fit::reduced) == fits.end();
  }

  template <Bound B>
  static void square_complex(Element& re, Element& im, const Element& a_re, const Element& a_im) {
    square_with<factor_fits(B)>(re, im, a_re, a_im, K::template offset<B>);
  }

 private:
  /// What each of the four factors needs. `Fit::reduced` is more than one pass can do.
  static constexpr std::array<Fit, 4> factor_fits(Bound a) {
    const Bound sum = limits.sum(a, a);
    const auto real = plan_products<2>({sum, limits.sum(a, K::negated(a))}, {}, limits);
    const auto imaginary = plan_products<2>({sum, a}, {}, limits);
    if (!real.feasible || !imaginary.feasible) return {Fit::reduced};
    return {real.fits[0], real.fits[1], imaginary.fits[0], imaginary.fits[1]};
  }

  template <std::array<Fit, 4> Fits>
  ISOSIMD_NOINLINE static void square_with(Element& re, Element& im, const Element& a_re,
                                           const Element& a_im, const Element& offset) {
    using V = typename K::V;
    constexpr int made = Fits[3] == Fit::carried ? 4 : 3;
    Element factors[std::size_t{made}];
    V carries[]{V::splat(0), V::splat(0), V::splat(0), V::splat(0)};
    for_each_limb<Element::size>([&](int i) ISOSIMD_INLINE {
      const V x = a_re[i];
      const V y = a_im[i];
      const V limbs[]{x + y, x + offset[i] - y, x + x, y};
      unrolled<0, made>([&]<int J>() ISOSIMD_INLINE {
        factors[J][i] = Fits[J] == Fit::carried ? K::extract_limb(limbs[J], carries[J]) : limbs[J];
      });
    });
    K::multiply(im, factors[2], made == 4 ? factors[made - 1] : a_im);
    K::multiply(re, factors[0], factors[1]);
  }
};

/// Adds a complex product to a backend on the 32-bit multiplier.
template <class K>
class WithInt32Complex : public WithComplexSquare<K> {
 public:
  using K::limits;
  using typename K::Element;
  using typename K::Mod;
  using typename K::Wide;

  /// Each part of the result is a sum of two products. The sums a_re + a_im and b_re + b_im are not
  /// carried, so they have twice the weight.
  static constexpr bool can_multiply_complex(Bound a, Bound b) {
    return 2 * std::max(a.weight, b.weight) <= limits.operand_weight &&
           2 * a.weight * b.weight <= limits.weight_products &&
           std::int64_t{2} * a.magnitude * b.magnitude <= limits.magnitude_products;
  }

  ISOSIMD_NOINLINE static void multiply_complex(Element& re, Element& im, const Element& a_re,
                                                const Element& a_im, const Element& b_re,
                                                const Element& b_im) {
    multiply_by_karatsuba<WithInt32Complex>(re, im, a_re, a_im, b_re, b_im, minus_offset);
  }

  ISOSIMD_INLINE static void add_parts(Element& sum, const Element& x, const Element& y) {
    for_each_limb<Mod::count>([&](int i) ISOSIMD_INLINE { sum[i] = x[i] + y[i]; });
  }

 private:
  /// The columns of -p R / 2. Columns are unsigned here, so none of the real part's may be
  /// negative. Each column of the offset therefore borrows `loan` from the next: the most that
  /// a_im * b_im can subtract from it.
  static constexpr Wide minus_offset = [] {
    using P = typename Mod::Prime;
    constexpr auto loan = (std::uint64_t{limits.weight_products / 2} * Mod::count)
                          << (2 * Mod::width);
    Words<words_for(2 * Mod::montgomery_bits)> value{};
    for (std::size_t i = 0; i < P::value.size(); ++i) {
      set_bits(value, Mod::montgomery_bits - 1 + 64 * static_cast<int>(i), P::value[i]);
    }
    Wide offset{};
    for (int c = 0; c < Wide::size; ++c) {
      const bool last = c + 1 == Wide::size;
      const std::uint64_t column = bit_field(value, c * Mod::width, last ? 64 : Mod::width) +
                                   (last ? 0 : loan) - (c == 0 ? 0 : loan >> Mod::width);
      offset[c] = Wide::Slot::splat(0 - column);
    }
    return offset;
  }();
};

/// Adds a complex product to a backend on IFMA.
template <class K>
class WithIfmaComplex : public WithComplexSquare<K> {
 public:
  using K::limits;
  using typename K::Element;
  using typename K::Mod;
  using typename K::Wide;

  /// Each part of the result is a sum of two products and the offset. The sums a_re + a_im and
  /// b_re + b_im are carried, so they need only be storable.
  static constexpr bool can_multiply_complex(Bound a, Bound b) {
    return std::max(a.weight, b.weight) <= limits.operand_weight &&
           2 * std::max(a.magnitude, b.magnitude) <= limits.storable.magnitude &&
           2 * a.weight * b.weight + 1 <= limits.weight_products &&
           2 * std::int64_t{a.magnitude} * b.magnitude <= limits.magnitude_products;
  }

  ISOSIMD_NOINLINE static void multiply_complex(Element& re, Element& im, const Element& a_re,
                                                const Element& a_im, const Element& b_re,
                                                const Element& b_im) {
    multiply_by_karatsuba<WithIfmaComplex>(re, im, a_re, a_im, b_re, b_im, minus_offset);
  }

  ISOSIMD_INLINE static void add_parts(Element& sum, const Element& x, const Element& y) {
    K::add_carried(sum, x, y);
  }

 private:
  /// The columns of -p R / 2. Columns are signed here, so they need not borrow from each other.
  static constexpr Wide minus_offset = [] {
    const auto shifted = prime_times<typename Mod::Prime>(std::uint64_t{1} << (Mod::width - 1));
    Wide columns{};
    for (int i = 0; i <= Mod::count; ++i) {
      columns[Mod::count - 1 + i] = Wide::Slot::splat(0 - Mod::limb(shifted, i));
    }
    return columns;
  }();
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
