/// \file
/// The kernel of `FloatRadix`: one element per lane, in signed limbs held in doubles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/bound.hpp>
#include <isosimd/field/kernel/float_reduction.hpp>
#include <isosimd/simd/rounding.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The size and room of p in balanced limbs of `width` bits.
template <class P>
struct FloatShape {
  int width;
  int count = std::max(2, P::bits / width);

  /// Takes the fewest limbs that let two sums of two be multiplied without shrinking either.
  constexpr explicit FloatShape(int limb_width) : width(limb_width) {
    while (headroom() < 4.1 * reduced() * reduced()) ++count;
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
    const double size = std::min({headroom() * 0.499, 256.0, static_cast<double>(room - weight)});
    // The margin covers the limbs' excess over half the radix.
    const double products = std::min(headroom() * 0.99, 1e9);
    return {.reduced = {1, static_cast<int>(reduced() * magnitude_of_prime)},
            .storable = {weight, static_cast<int>(size * magnitude_of_prime)},
            .operand_weight = weight,
            .weight_products = weight_products(),
            .magnitude_products =
                static_cast<std::int64_t>(products * magnitude_of_prime * magnitude_of_prime)};
  }
};

/// Below 38 bits, carries would no longer be small beside limbs; above 50, no product is exact.
template <class P>
constexpr bool float_radix_fits(int width) {
  return width >= 38 && width <= 50 && FloatShape<P>(width).weight_products() >= 1;
}

template <class P, std::size_t Elements, int Width, int Count = FloatShape<P>(Width).count>
class FloatKernel : public LimbStorage<double, Elements, Count> {
  using Storage = LimbStorage<double, Elements, Count>;
  using Arithmetic = FloatArithmetic<Storage::vector_lanes, Width>;
  using Product = FloatProduct<Storage::vector_lanes, Width, Count>;
  using Reduction = FloatReduction<P, Storage::vector_lanes, Width, Count,
                                   FloatShape<P>(Width).weight_products()>;
  using typename Storage::V;

 public:
  using Prime = P;
  using typename Storage::Element;
  using Wide = typename Product::Wide;
  using Environment = RoundToNearest;
  static constexpr int width = Width;
  static constexpr int montgomery_bits = Width * Count;
  static constexpr Limits limits = FloatShape<P>(Width).limits();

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

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    Wide wide;
    Product::template multiply<false>(wide, x, y);
    Reduction::reduce(result, wide);
  }

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    Wide wide;
    Product::square(wide, x);
    Reduction::reduce(result, wide);
  }

  static void product(Wide& wide, const Element& x, const Element& y) {
    Product::clear(wide);
    add_product(wide, x, y);
  }

  static void add_product(Wide& wide, const Element& x, const Element& y) {
    Product::template multiply<true>(wide, x, y);
  }

  static void reduce(Element& result, Wide& wide) {
    Product::carry_folded(wide);
    Reduction::reduce(result, wide);
  }

  /// Once shrunk, a multiple of p is zero, and limbs below the radix spell zero in one way only.
  static Mask<Elements> zero_lanes(const Element& x) {
    const Environment environment;
    Element shrunk;
    subtract_nearest_multiple(shrunk, x);
    auto bits = IntegerVector<V::lanes>::splat(0);
    for (int i = 0; i < Count; ++i) bits = bits | lanes_as<std::uint64_t>(V(shrunk[i]));
    return Storage::zero_mask_of(bits << 1);  // Either sign of zero.
  }

  static constexpr void write(Element& result, std::size_t lane, const Residue<P>& value) {
    const auto digits = balanced_digits<Width, Count>(value);
    for (int i = 0; i < Count; ++i) result[i].lane[lane] = static_cast<double>(digits[i]);
  }

  static Residue<P> read(const Element& x, std::size_t lane) {
    Digits<Count> digits;
    for (int i = 0; i < Count; ++i) digits[i] = static_cast<std::int64_t>(x[i].lane[lane]);
    return residue_of_digits<P, Width, limits.reduced.magnitude, true>(digits);
  }

 private:
  ISOSIMD_NOINLINE static void subtract_limbs(Element& result, const Element& x, const Element& y) {
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE { result[i] = x[i] - y[i]; });
  }

  /// Rounds every limb at once, and moves each excess up by one place.
  template <class Limb>
  ISOSIMD_INLINE static void carry_limbs(Element& result, Limb limb) {
    V excess = V::splat(0);
    for_each_limb<Count - 1>(
        [&](int i) ISOSIMD_INLINE { result[i] = Arithmetic::rounded_limb(limb(i), excess); });
    result[Count - 1] = Arithmetic::with_carry(limb(Count - 1), excess);
  }

  /// Estimates x / p from the limbs that hold p's leading 16 bits, which leaves little over p / 2.
  ISOSIMD_NOINLINE static void subtract_nearest_multiple(Element& result, const Element& x) {
    constexpr int lowest = std::max(0, P::bits - 16) / Width;
    V leading = x[Count - 1];
    for (int i = Count - 2; i >= lowest; --i) {
      leading = Arithmetic::mul_add(leading, V::splat(power_of_two(Width)), x[i]);
    }
    const V to_integer = V::splat(1.5 * power_of_two(52));
    constexpr double scale = -ratio_to_prime<P>(lowest * Width);
    const V minus_quotient =
        Arithmetic::sub(Arithmetic::mul_add(leading, V::splat(scale), to_integer), to_integer);
    carry_limbs(result, [&](int i) ISOSIMD_INLINE {
      return Arithmetic::mul_add(minus_quotient, Reduction::prime_limb(i), x[i]);
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
