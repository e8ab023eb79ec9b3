/// \file
/// Double-length products of elements that are spread over lanes, on the 32-bit multiplier or IFMA.
#pragma once

#include <isosimd/field/detail/backend/costs.hpp>
#include <isosimd/field/detail/backend/integer/ifma_product.hpp>
#include <isosimd/field/detail/backend/integer/int32_product.hpp>
#include <isosimd/field/detail/backend/spread/limbs.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The multiplier that takes limbs of this width.
template <int Lanes, int Width>
using MultiplierFor =
    std::conditional_t<(Width > 30), IfmaMultiplier<Lanes, Width>, Int32Multiplier<Lanes, Width>>;

/// Computes the columns of a * b, which must be requested in order. Limb i of b is broadcast to its
/// element's lanes. Multiplied by vector j of a, it goes to column i + j.
///
/// A column here is a vector: its place k has the value B^(i + j + k * vectors). So several columns
/// contribute to one limb of the product, and the reduction adds them up.
///
/// A square takes each pair of different vectors once, and doubles it (Cheng et al., Algorithm 5).
template <class Layout, class M, bool Square>
class SpreadColumns {
  static constexpr int count = Layout::Mod::count;
  using V = typename Layout::V;
  using Element = typename Layout::Element;
  static constexpr int vectors = Layout::vectors;

 public:
  ISOSIMD_INLINE SpreadColumns(const Element& a, const Element& b) : a_(a), b_(b) {}

  template <int C>
  ISOSIMD_INLINE V column() {
    if constexpr (C < count) {
      rows_[C] = spread_place<Layout::order, C / vectors>(V(b_[C % vectors]));
    }
    Columns<M, 2> sums;
    const auto add_terms = [&]<bool Diagonal>() ISOSIMD_INLINE {
      unrolled<std::max(0, C - vectors + 1), std::min(C + 1, count)>([&]<int I>() ISOSIMD_INLINE {
        if constexpr (Diagonal ? I % vectors == C - I : !Square || I % vectors < C - I) {
          sums.add(0, rows_[I], a_[C - I]);
        }
      });
    };
    if constexpr (Square) {
      add_terms.template operator()<false>();
      sums.at[0].low = pinned(sums.at[0].low) + sums.at[0].low;
      if constexpr (M::spill > 0)
        sums.at[1].spilled() = pinned(sums.at[1].spilled()) + sums.at[1].spilled();
    }
    sums.at[0].low = sums.at[0].low + overlap_;
    add_terms.template operator()<Square>();
    overlap_ = sums.at[1].total();
    return sums.at[0].low;
  }

 private:
  const Element& a_;
  const Element& b_;
  V rows_[std::size_t{count}];
  V overlap_ = V::splat(0);  ///< the high parts of the column below
};

/// Computes the same columns as `SpreadColumns`, as one ordinary product for each place of b. Long
/// elements on the 32-bit multiplier thus get Karatsuba's method, and much shorter code.
template <class Layout>
ISOSIMD_NOINLINE void product_by_places(typename Layout::V::Slot* columns,
                                        const typename Layout::Element& a,
                                        const typename Layout::Element& b) {
  using V = typename Layout::V;
  constexpr int vectors = Layout::vectors;
  unrolled<0, Layout::order.places>([&]<int Place>() ISOSIMD_INLINE {
    typename Layout::Element rows;
    Limbs<V, vectors> overlap;
    auto* const part = columns + Place * vectors;
    for_each_limb<vectors>([&](int i) ISOSIMD_INLINE {
      rows[i] = spread_place<Layout::order, Place>(V(b[i]));
      if constexpr (Place > 0) overlap[i] = part[i];
    });
    Int32Blocks<V::lanes>::template columns<vectors, false>(part, a.slot, rows.slot);
    part[2 * vectors - 1] = V::splat(0);
    if constexpr (Place > 0) {
      for_each_limb<vectors>([&](int i) ISOSIMD_INLINE { part[i] = part[i] + overlap[i]; });
    }
  });
}

/// A column must stay below 2^64. One limb product adds at most `term`: on IFMA, a low and a high
/// part. Each unit of weight takes `count` of them, the reduction takes `count`, and a carry takes
/// one.
template <class P, class Carry>
constexpr Limits spread_limits(int places, int width) {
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

/// The product schedule for the storage `Layout`, which is a `SpreadLimbs`.
template <class Layout,
          class Columns2n = Limbs<typename Layout::V, Layout::order.limbs() + Layout::vectors>>
struct SpreadProduct : SumsByAddition<SpreadProduct<Layout>, Columns2n, typename Layout::Element,
                                      Layout::Mod::count + Layout::vectors> {
  using Multiplier = MultiplierFor<Layout::V::lanes, Layout::Mod::width>;
  using Element = typename Layout::Element;
  using Wide = Columns2n;
  /// The code for a square is unrolled. With more vectors, its size costs more than it saves.
  static constexpr bool has_square = Layout::vectors <= 20;
  static constexpr Costs costs{};

  template <class Mod>
  static constexpr Limits limits(int /*terms*/) {
    return spread_limits<typename Mod::Prime, typename Layout::CarryPolicy>(Layout::order.places,
                                                                            Mod::width);
  }

  template <bool Square>
  ISOSIMD_NOINLINE static void multiply(Wide& wide, const Element& x, const Element& y) {
    if constexpr (!Square && Multiplier::spill == 0 && Layout::vectors > max_int32_block) {
      product_by_places<Layout>(wide.slot, x, y);
    } else {
      SpreadColumns<Layout, Multiplier, Square> terms(x, y);
      unrolled<0, Layout::Mod::count + Layout::vectors>(
          [&]<int C>() ISOSIMD_INLINE { wide[C] = terms.template column<C>(); });
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
