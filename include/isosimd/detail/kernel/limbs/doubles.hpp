/// \file
/// One element per lane, in signed limbs held in doubles.
#pragma once

#include <isosimd/detail/kernel/contract/bound.hpp>
#include <isosimd/detail/kernel/limbs/digits.hpp>
#include <isosimd/detail/kernel/limbs/float_arithmetic.hpp>
#include <isosimd/detail/kernel/limbs/storage.hpp>
#include <isosimd/detail/simd/simd.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The size and room of p in balanced limbs of `width` bits.
template <class P>
struct FloatShape {
  int width;
  int count = std::max(2, P::bits / width);

  /// The share of p R that the products of one reduction may have. The hundredth that is left
  /// covers what `reduced` leaves out: p / 4000, and the limbs' excess over half the radix, which
  /// is one part in 2^22 at most and adds up over fewer than 2^15 limbs.
  static constexpr double product_share = 0.99;
  /// The share of R that a value may have. Half would make a carried top limb as large as any limb
  /// can be; the thousandth leaves room for the limbs below it.
  static constexpr double value_share = 0.5 - rounding_error;
  /// Two sums of two make 4 / product_share = 4.04 squares of a reduced value. The rest covers the
  /// rounding of the limits to whole numbers.
  static constexpr double squares_of_room = 4.1;

  /// Takes the fewest limbs that let two sums of two be multiplied without shrinking either.
  constexpr explicit FloatShape(int limb_width) : width(limb_width) {
    while (headroom() < squares_of_room * reduced() * reduced()) ++count;
  }

  /// R / p.
  [[nodiscard]] constexpr double headroom() const { return ratio_to_prime<P>(width * count); }

  /// In multiples of p: what the reduction adds, and one more for the product over R.
  [[nodiscard]] constexpr double reduced() const { return (count + 1) / 4.0 + 1; }

  /// A column sums `count` products of operands and `count` from the reduction. Each of weight
  /// one is 2^(2 * width - 2), and the sum must stay below 2^(51 + width).
  [[nodiscard]] constexpr int weight_products() const {
    return ((1 << (53 - width)) - 1) / count - 1;
  }

  [[nodiscard]] constexpr Limits limits() const {
    // Shrinking subtracts up to `size` times p from limbs of up to `weight` halves of the radix,
    // and that must be exact. A carried top limb must be a limb like the others.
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

/// Below 38 bits, carries would no longer be small beside limbs; above 50, no product is exact.
template <class P>
constexpr bool float_radix_fits(int width) {
  return width >= 38 && width <= 50 && FloatShape<P>(width).weight_products() >= 1;
}

/// Constants of a modulus as rows of its balanced limbs, each the same in every lane.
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
  /// Half the radix, and the carry out of a double's 53 bits.
  static constexpr std::int64_t largest_limb =
      (std::int64_t{1} << (width - 1)) + (std::int64_t{1} << (53 - width));

  static constexpr Bound negated(Bound x) { return x; }

  template <Bound>
  static void subtract(Element& result, const Element& x, const Element& y) {
    subtract_limbs(result, x, y);
  }

  ISOSIMD_NOINLINE static void carry(Element& result, const Element& x) {
    carry_limbs(result, [&](int i) ISOSIMD_INLINE -> V { return x[i]; });
  }

  template <Bound>
  static void shrink(Element& result, const Element& x) {
    subtract_nearest_multiple(result, x);
  }

  /// Once shrunk, a multiple of p is zero, and limbs below the radix spell zero in one way only.
  static Mask<Elements> zero_lanes(const Element& x) {
    const Environment environment;
    Element shrunk;
    subtract_nearest_multiple(shrunk, x);
    auto bits = IntegerVector<V::lanes>::splat(0);
    for (int i = 0; i < count; ++i) bits = bits | lanes_as<std::uint64_t>(V(shrunk[i]));
    return Storage::zero_mask_of(bits << 1);  // Either sign of zero.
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

  /// Rounds every limb at once, and moves each excess up by one place.
  template <class Limb>
  ISOSIMD_INLINE static void carry_limbs(Element& result, Limb limb) {
    V excess = V::splat(0);
    for_each_limb<count - 1>(
        [&](int i) ISOSIMD_INLINE { result[i] = Arithmetic::rounded_limb(limb(i), excess); });
    result[count - 1] = Arithmetic::with_carry(limb(count - 1), excess);
  }

  /// Estimates x / p from the limbs that hold p's leading 16 bits, which leaves little over p / 2.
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
