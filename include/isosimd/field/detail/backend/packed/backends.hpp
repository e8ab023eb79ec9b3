/// \file
/// The packed backends, which fill all eight lanes of IFMA with the products of one computation.
///
/// Their limbs are signed, and only a product carries its factors. So a bound is a single number,
/// the terms: how many results of products have been added or subtracted.
#pragma once

#include <isosimd/field/detail/backend/packed/columns.hpp>
#include <isosimd/field/detail/backend/packed/shared_columns.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most terms t that a factor may have. `parts` is 1 for Fp, and 2 for Fp2.
///
/// 1. A result is below u p, where u = parts + 1.
/// 2. A factor is made positive by adding t u p, so it is below 2 t u p. Fp2's square multiplies
///    sums of two, so the largest factor is below 2 parts t u p.
/// 3. Reducing T gives less than T / R + p. For point 1 to hold, the square of the largest factor
///    must be below parts * p R.
///
/// No formula needs more than six terms.
template <class P>
constexpr int packed_factor_terms(int parts) {
  const double headroom = ratio_to_prime<P>(52 * unsigned_limb_count<P>(52));
  for (int terms = 6;; --terms) {
    const int largest = 2 * parts * terms * (parts + 1);
    if (largest * largest < parts * headroom * (1 - rounding_error)) return terms;
  }
}

/// With fewer than three terms, most factors would need a partial reduction. From 900 bits on,
/// paired products are faster.
template <class P>
constexpr bool has_packed_backend(int parts) {
  return P::bits < 900 && packed_factor_terms<P>(parts) >= 3;
}

/// Everything but the products. The real and imaginary parts of a way lie in adjacent lanes.
template <class P, int Parts>
class PackedLimbs : public LimbStorage<std::uint64_t, 8, PackedColumns<P>::count> {
 protected:
  using Columns = PackedColumns<P>;
  static constexpr int count = Columns::count;
  using Carried = UnsignedLimbs<typename Columns::Mod, 8>;

  static constexpr int factor_terms = packed_factor_terms<P>(Parts);
  /// The most terms of any value: those of a sum of two factors, as in Fp2's square.
  static constexpr int stored_terms = 12;
  static constexpr int unit = Parts + 1;  ///< a result is below unit * p
  static_assert(2 * stored_terms * unit < ratio_to_prime<P>(52 * count),
                "`partial_reduce` must keep the largest sum below R as it makes it positive");
  static constexpr Bound bound_of_terms(int terms) {
    return {terms, terms * unit * magnitude_of_prime};
  }

  /// These make a factor positive and carry it. `Double` is for the sum or difference of two
  /// factors.
  using Single = typename Columns::template Carrier<factor_terms * unit>;
  using Double = typename Columns::template Carrier<2 * factor_terms * unit>;

 public:
  using Prime = P;
  using Mod = typename Columns::Mod;
  using Element = typename Carried::Element;
  using V = typename Element::Vector;
  using Environment = IntegerEnvironment;
  static constexpr int width = 52;
  static constexpr std::size_t lanes_per_way = Parts;
  static constexpr bool has_signed_limbs = true;

  /// A limb of a result is an uncarried column, or in `TwoComplex` the sum of two. A column has a
  /// low and a high part of each limb product, each below 2^52, and a carry.
  static constexpr std::int64_t largest_limb =
      std::int64_t{Parts * (2 * (count + Mod::nonzero_limbs) + 1)} << 52;
  static_assert(stored_terms * (largest_limb >> 52) + 2 < 1 << 11, "a limb could overflow");

  static constexpr Limits limits{
      .reduced = bound_of_terms(1),
      .storable = bound_of_terms(stored_terms),
      .operand_weight = factor_terms,
      .weight_products = factor_terms * factor_terms,
      .magnitude_products = std::int64_t{bound_of_terms(factor_terms).magnitude} *
                            bound_of_terms(factor_terms).magnitude,
      .most_products = 1};

  static constexpr Bound negated(Bound x) { return x; }

  template <Bound>
  static void subtract(Element& result, const Element& x, const Element& y) {
    for_each_limb<count>([&](int i) ISOSIMD_INLINE { result[i] = x[i] - y[i]; });
  }

  /// Makes x positive, and then reduces it as unsigned limbs do. The result is carried and below
  /// 2p.
  template <Bound B>
  ISOSIMD_NOINLINE static void partial_reduce(Element& result, const Element& x) {
    typename Columns::template Carrier<B.weight * unit> carrier;
    unrolled<0, count>([&]<int I>() ISOSIMD_INLINE {
      result[I] = carrier.template next<I>(x[I]) & V::splat(Mod::limb_mask);
    });
    Carried::template partial_reduce<Bound{1, 2 * bound_of_terms(B.weight).magnitude}>(result,
                                                                                       result);
  }

  static void carry(Element& result, const Element& x) {
    partial_reduce<limits.storable>(result, x);
  }

  static Digits<count> digits(const Element& x, std::size_t lane) {
    return Carried::digits(x, lane);
  }

 protected:
  ISOSIMD_INLINE static auto into(Element& result) {
    return [&result](int i, V limb) ISOSIMD_INLINE { result[i] = limb; };
  }
};

/// Eight elements of Fp.
template <class P>
struct EightPrime : PackedLimbs<P, 1> {
  using Base = PackedLimbs<P, 1>;
  using typename Base::Element;
  using typename Base::V;

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    typename Base::Single left;
    typename Base::Single right;
    Base::Columns::template reduced_sum<1>(
        [&]<int I>() ISOSIMD_INLINE {
          return FactorLimbs<1>{{left.template next<I>(x[I])}, {right.template next<I>(y[I])}};
        },
        Base::into(result));
  }

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    typename Base::Single carrier;
    Base::Columns::template reduced_sum<1, true>(
        [&]<int I>() ISOSIMD_INLINE {
          const V limb = carrier.template next<I>(x[I]);
          return FactorLimbs<1>{{limb}, {limb}};
        },
        Base::into(result));
  }
};

/// Whether `FourPrime` is faster than four lanes of `EightPrime`. It has half the multiplications
/// and a longer latency, and it cannot skip the zero limbs of p + 1.
template <class P, class Mod = typename PackedColumns<P>::Mod>
inline constexpr bool shares_products = Mod::zero_limbs == 0 && Mod::count >= 9;

/// Four elements of Fp, each product on two lanes. Lanes 4 to 7 repeat lanes 0 to 3.
template <class P>
struct FourPrime : PackedLimbs<P, 1> {
  using Base = PackedLimbs<P, 1>;
  using typename Base::Element;
  using typename Base::V;

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    typename Base::Single left;
    typename Base::Single right;
    SharedColumns<P>::reduced_product(
        [&]<int I>() ISOSIMD_INLINE {
          return FactorLimbs<1>{{left.template next<I>(x[I])}, {right.template next<I>(y[I])}};
        },
        Base::into(result));
  }

  static void square(Element& result, const Element& x) { multiply(result, x, x); }
};

/// Four elements of Fp2. The element a0 + a1 i lies in two adjacent lanes, as [a0, a1].
template <class P>
struct FourComplex : PackedLimbs<P, 2> {
  using Base = PackedLimbs<P, 2>;
  using typename Base::Element;
  using typename Base::V;
  static constexpr std::array reals{0, 0, 2, 2, 4, 4, 6, 6};
  static constexpr std::array imaginaries{1, 1, 3, 3, 5, 5, 7, 7};
  static constexpr std::array exchanged{1, 0, 3, 2, 5, 4, 7, 6};

  /// Computes [a0, a0] * [b0, b1] + [a1, a1] * [-b1, b0] lane by lane, with one reduction.
  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    static constexpr std::array signs{-1, 1, -1, 1, -1, 1, -1, 1};
    typename Base::Single left;
    typename Base::Single right;
    typename Base::Single times_i;
    Base::Columns::template reduced_sum<2>(
        [&]<int I>() ISOSIMD_INLINE {
          const V a = left.template next<I>(x[I]);
          const V b = pinned(V(y[I]));
          return FactorLimbs<2>{
              {permuted<reals>(a), permuted<imaginaries>(a)},
              {right.template next<I>(b),
               times_i.template next<I>(with_signs<signs>(permuted<exchanged>(b)))}};
        },
        Base::into(result));
  }

  /// Computes [a0 + a1, a0 + a0] * [a0 - a1, a1] lane by lane.
  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    static constexpr std::array signs{-1, 0, -1, 0, -1, 0, -1, 0};
    typename Base::Double left;
    typename Base::Double right;
    Base::Columns::template reduced_sum<1>(
        [&]<int I>() ISOSIMD_INLINE {
          const V a = pinned(V(x[I]));
          const V other = permuted<exchanged>(a);
          return FactorLimbs<1>{{left.template next<I>(permuted<reals>(a) + other)},
                                {right.template next<I>(add_signed<signs>(a, other))}};
        },
        Base::into(result));
  }
};

/// Two elements of Fp2. They lie as in `FourComplex`, and lanes 4 to 7 repeat lanes 0 to 3.
template <class P>
struct TwoComplex : FourComplex<P> {
  using Base = PackedLimbs<P, 2>;
  using typename Base::Element;
  using typename Base::V;

  /// Computes a * b and c * d with one product in each lane, and then adds the two halves of the
  /// vector:
  ///
  ///     [a0  a0  c0  c0 |  a1  a1   c1  c1]
  ///     [b0  b1  d0  d1 | -b1  b0  -d1  d0]
  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    static constexpr std::array signs{1, 1, 1, 1, -1, 1, -1, 1};
    typename Base::Single left;
    typename Base::Single right;
    Base::Columns::template reduced_sum<1>(
        [&]<int I>() ISOSIMD_INLINE {
          const V a = permuted<std::array{0, 0, 2, 2, 5, 5, 7, 7}>(V(x[I]));
          const V b = permuted<std::array{0, 1, 2, 3, 5, 4, 7, 6}>(V(y[I]));
          return FactorLimbs<1>{{left.template next<I>(a)},
                                {right.template next<I>(with_signs<signs>(b))}};
        },
        [&](int i, V limb) ISOSIMD_INLINE {
          result[i] = limb + permuted<std::array{4, 5, 6, 7, 0, 1, 2, 3}>(limb);
        });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
