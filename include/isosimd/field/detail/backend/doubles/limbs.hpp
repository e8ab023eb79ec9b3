/// \file
/// The storage for one element per lane, in signed limbs held in doubles.
#pragma once

#include <isosimd/field/detail/backend/bound.hpp>
#include <isosimd/field/detail/backend/common/digits.hpp>
#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/backend/doubles/arithmetic.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The limb count and the limits for p in balanced limbs: signed ones of about B / 2 at most, where
/// B = 2^width.
template <class P>
struct FloatShape {
  int width;
  int count = std::max(2, P::bits / width);

  /// The products of one reduction may sum to this share of p R, and so add 0.99 p to its result.
  /// `reduced` allows a whole p for them. The other 0.01 p covers two small terms: the reduction's
  /// extra p / 4000, and the limbs' excess over B / 2, which is at most one part in 2^22 for each
  /// of fewer than 2^15 limbs.
  static constexpr double product_share = 0.99;
  /// A value may be this share of R. At R / 2 its top limb would be B / 2, the most for a carried
  /// limb. The margin allows for the lower limbs.
  static constexpr double value_share = 0.5 - rounding_error;
  /// (a + b)(c + d) is up to four times the square of a reduced value, so R / p must exceed
  /// 4 / product_share = 4.04 such squares. The rest allows for rounding the limits to integers.
  static constexpr double squares_of_room = 4.1;

  /// Takes the fewest limbs with which (a + b)(c + d) needs no partial reduction.
  constexpr explicit FloatShape(int limb_width) : width(limb_width) {
    while (headroom() < squares_of_room * reduced() * reduced()) ++count;
  }

  /// R / p.
  [[nodiscard]] constexpr double headroom() const { return ratio_to_prime<P>(width * count); }

  /// The bound of a reduced value, in multiples of p. `PairedFmaFolding` adds (count + 1) / 4, and
  /// the product divided by R is below 1.
  [[nodiscard]] constexpr double reduced() const { return (count + 1) / 4.0 + 1; }

  /// A column must stay below 2^51 * B, which is 2^(53 - width) products of B^2 / 4. Each unit of
  /// weight takes `count` of them, and so does the reduction.
  [[nodiscard]] constexpr int weight_products() const {
    return ((1 << (53 - width)) - 1) / count - 1;
  }

  [[nodiscard]] constexpr Limits limits() const {
    // A partial reduction subtracts q * p, with limbs of up to q * B / 2, from limbs of up to
    // weight * B / 2. That is exact in 53 bits if q + weight <= room.
    const int room = (1 << (54 - width)) - 2;
    const int weight = std::min(room / 4, 64);
    return {.reduced = {1, static_cast<int>(reduced() * magnitude_of_prime)},
            .storable = {weight, std::min(magnitude_below(headroom(), value_share),
                                          (room - weight) * magnitude_of_prime)},
            .operand_weight = weight,
            .weight_products = weight_products(),
            .magnitude_products = magnitude_products_below(headroom(), product_share)};
  }
};

/// Below 38 bits, carries would not be negligible beside limbs. Above 50, a column cannot hold
/// enough products.
template <class P>
constexpr bool float_radix_fits(int width) {
  return width >= 38 && width <= 50 && FloatShape<P>(width).weight_products() >= 1;
}

/// Encodes an integer as a `Row` of balanced limbs, each of which is the same in every lane.
template <class Mod, class Constant>
struct BalancedRows {
  using Row = typename UniformRows<Mod, Constant>::Row;

  static constexpr Row row_of(const Digits<Mod::count>& digits) {
    Row row{};
    for (int i = 0; i < Mod::count; ++i)
      row.limbs[i] = uniform<Constant>(static_cast<double>(digits[i]));
    return row;
  }

  static constexpr Row prime = row_of(balanced_digits<Mod::width, Mod::count>(Mod::Prime::value));
};

template <class M, std::size_t Elements>
class DoubleLimbs : public LimbStorage<double, Elements, M::count> {
  using P = typename M::Prime;
  static constexpr int width = M::width;
  static constexpr int count = M::count;
  using Storage = LimbStorage<double, Elements, count>;
  using Arithmetic = FloatArithmetic<Storage::vector_lanes, width>;

 public:
  using Mod = M;
  using typename Storage::Element;
  using typename Storage::V;
  using Environment = FloatEnvironment;
  /// A carried limb is a remainder of at most B / 2, plus a carry of at most 2^53 / B.
  static constexpr std::int64_t largest_limb =
      (std::int64_t{1} << (width - 1)) + (std::int64_t{1} << (53 - width));
  static constexpr bool has_signed_limbs = true;

  static constexpr Bound negated(Bound x) { return x; }

  template <Bound>
  static void subtract(Element& result, const Element& x, const Element& y) {
    subtract_limbs(result, x, y);
  }

  ISOSIMD_NOINLINE static void carry(Element& result, const Element& x) {
    carry_limbs(result, [&](int i) ISOSIMD_INLINE -> V { return x[i]; });
  }

  template <Bound>
  static void partial_reduce(Element& result, const Element& x) {
    subtract_nearest_multiple(result, x);
  }

  /// A partial reduction turns every multiple of p into zero. Limbs smaller than B then have to be
  /// all zero.
  static Mask<Elements> zero_lanes(const Element& x) {
    const Environment environment;
    Element reduced;
    subtract_nearest_multiple(reduced, x);
    auto bits = IntegerVector<V::lanes>::splat(0);
    for (int i = 0; i < count; ++i) bits = bits | lanes_as<std::uint64_t>(V(reduced[i]));
    return Storage::zero_mask_of(bits << 1);  // Drop the sign bit, since -0 is zero too.
  }

  static constexpr void write(Element& result, std::size_t lane, const Residue<P>& value) {
    const auto limbs = balanced_digits<width, count>(value);
    for (int i = 0; i < count; ++i) result[i].lane[lane] = static_cast<double>(limbs[i]);
  }

  static Digits<count> digits(const Element& x, std::size_t lane) {
    Digits<count> digits;
    for (int i = 0; i < count; ++i) digits[i] = static_cast<std::int64_t>(x[i].lane[lane]);
    return digits;
  }

  static Residue<P> read(const Element& x, std::size_t lane) {
    constexpr int magnitude = FloatShape<P>(width).limits().reduced.magnitude;
    return residue_of_digits<P, width, magnitude, true>(digits(x, lane));
  }

 private:
  ISOSIMD_NOINLINE static void subtract_limbs(Element& result, const Element& x, const Element& y) {
    for_each_limb<count>([&](int i) ISOSIMD_INLINE { result[i] = x[i] - y[i]; });
  }

  /// One round of carries, for all limbs in parallel. The top limb keeps its excess.
  template <class Limb>
  ISOSIMD_INLINE static void carry_limbs(Element& result, Limb limb) {
    V excess = V::splat(0);
    for_each_limb<count - 1>(
        [&](int i) ISOSIMD_INLINE { result[i] = Arithmetic::rounded_limb(limb(i), excess); });
    result[count - 1] = Arithmetic::with_carry(limb(count - 1), excess);
  }

  /// Subtracts the multiple of p that is nearest to x. The quotient is estimated from the limbs
  /// that hold p's leading 16 bits, so the result is at most slightly above p / 2 in absolute
  /// value.
  ISOSIMD_NOINLINE static void subtract_nearest_multiple(Element& result, const Element& x) {
    constexpr int lowest = std::max(0, P::bits - 16) / width;
    V leading = x[count - 1];
    for (int i = count - 2; i >= lowest; --i) {
      leading = Arithmetic::mul_add(leading, V::splat(power_of_two(width)), x[i]);
    }
    const V to_integer = V::splat(1.5 * power_of_two(52));
    constexpr double scale = -ratio_to_prime<P>(lowest * width);
    const V minus_quotient =
        Arithmetic::sub(Arithmetic::mul_add(leading, V::splat(scale), to_integer), to_integer);
    carry_limbs(result, [&](int i) ISOSIMD_INLINE {
      const V prime_limb = as_vector<V>(BalancedRows<Mod, Uniform<V>>::prime.limbs[i]);
      return Arithmetic::mul_add(minus_quotient, prime_limb, x[i]);
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
