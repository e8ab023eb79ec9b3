/// \file
/// The kernel of `Lanes<N, K>` in reduced radix: each element is spread over K lanes.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/kernel/packed_limbs.hpp>
#include <isosimd/field/kernel/packed_product.hpp>
#include <isosimd/field/kernel/packed_reduction.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The policies given, or else the fastest.
template <int Width, class... Policies>
struct PackedChoices {
  using Reduction = ReductionAmong<PrecomputedReduction, Policies...>;
  using Carry =
      CarryAmong<std::conditional_t<(Width < 52), IncompleteCarry, RippleCarry>, Policies...>;
};

/// A column sums `count` products per unit of weight, the reduction's and a carry, below 2^64.
template <class P, class Carry>
constexpr Limits packed_limits(int places, int width) {
  const int count = unsigned_limb_count<P>(width);
  const auto largest = static_cast<double>(static_cast<std::int64_t>(low_bits_mask(width)) +
                                           carry_slack<Carry>(width));
  const int factor_bits = width > 30 ? 52 : 32 - karatsuba_levels((count + places - 1) / places);
  const double term = width > 30 ? power_of_two(53) : largest * largest;
  const double room = power_of_two(64) / term - 1 - count;
  return unsigned_limits<P>(width, count,
                            static_cast<int>((power_of_two(factor_bits) - 1) / largest),
                            static_cast<int>(std::min(room / count, 65536.0)));
}

template <class P, int Width, class... Policies>
constexpr bool packed_radix_fits(int places) {
  using Choices = PackedChoices<Width, Policies...>;
  if (places < 2 || Width < 22 || Width > 52) return false;
  const Limits limits = packed_limits<P, typename Choices::Carry>(places, Width);
  return limits.operand_weight >= 1 && limits.weight_products >= 1 &&
         !std::same_as<typename Choices::Reduction, KaratsubaReduction>;
}

template <class P, std::size_t Elements, std::size_t Places, int Width, class Policy, class Carry,
          bool Interleaved>
class PackedKernel : public PackedLimbs<P, Elements, Places, Width, unsigned_limb_count<P>(Width),
                                        Carry, Interleaved> {
  using Base =
      PackedLimbs<P, Elements, Places, Width, unsigned_limb_count<P>(Width), Carry, Interleaved>;
  using V = typename Base::V;
  using Reduction = PackedReduction<Base, Policy>;
  static constexpr int columns = Base::count + Base::vectors;

 public:
  using typename Base::Element;
  using Wide = Limbs<V, Base::order.limbs() + Base::vectors>;
  static constexpr Limits limits = packed_limits<P, Carry>(int{Places}, Width);

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    reduced_product<false>(result, x, y);
  }

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    // Beyond this length a dedicated square, which is straight-line code, is too large to pay.
    reduced_product<(Base::vectors <= 20)>(result, x, x);
  }

  static void product(Wide& wide, const Element& x, const Element& y) {
    write_product<false>(wide, x, y);
  }

  ISOSIMD_NOINLINE static void add_product(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    product(term, x, y);
    for_each_limb<columns>([&](int c) ISOSIMD_INLINE { wide[c] = wide[c] + term[c]; });
  }

  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    Reduction::reduce(result, [&]<int C>() ISOSIMD_INLINE -> V { return wide[C]; });
  }

 private:
  template <bool Square>
  ISOSIMD_NOINLINE static void write_product(Wide& wide, const Element& x, const Element& y) {
    if constexpr (!Square && Width <= 30 && Base::vectors > max_integer_block) {
      packed_product_by_places<Base>(wide.slots, x, y);
    } else {
      PackedProduct<Base, Square> terms(x, y);
      unrolled<0, columns>([&]<int C>() ISOSIMD_INLINE { wide[C] = terms.template column<C>(); });
    }
  }

  template <bool Square>
  ISOSIMD_INLINE static void reduced_product(Element& result, const Element& x, const Element& y) {
    if constexpr (Reduction::small && has_native_products) {
      PackedProduct<Base, Square> terms(x, y);
      Reduction::reduce(result, [&]<int C>() ISOSIMD_INLINE { return terms.template column<C>(); });
    } else {
      Wide wide;
      write_product<Square>(wide, x, y);
      reduce(result, wide);
    }
  }

  /// Where stand-ins do the work, interleaving would only lengthen the compilation.
  static constexpr bool has_native_products =
      V::parts == 1 && (Width <= 30 || has_multiplier_52(V::lanes));
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
