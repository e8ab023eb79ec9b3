/// \file
/// Double-length products of elements that are spread over lanes, on either multiplier.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/kernel/ifma_product.hpp>
#include <isosimd/field/kernel/integer_product.hpp>
#include <isosimd/field/kernel/limb_order.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// As `IfmaColumns`, on the 32-bit multiplier, whose products are whole.
template <class V, int Size>
class IntegerColumns {
 public:
  ISOSIMD_INLINE IntegerColumns() {
    unrolled<0, Size>([&]<int C>() ISOSIMD_INLINE { sums_[C] = V::splat(0); });
  }

  ISOSIMD_INLINE V& low(int c) { return sums_[c]; }
  ISOSIMD_INLINE V& settled(int c) { return sums_[c]; }
  ISOSIMD_INLINE void add(int c, V x, const auto& y) { add_product_32(sums_[c], x, y); }
  ISOSIMD_INLINE void twice(int c) { sums_[c] = pinned(sums_[c]) + sums_[c]; }
  [[nodiscard]] ISOSIMD_INLINE V total(int c) const { return sums_[c]; }

 private:
  V sums_[std::size_t{Size}];
};

template <class V, int Width, int Size>
using ColumnSums =
    std::conditional_t<(Width > 30), IfmaColumns<V, Width, Size>, IntegerColumns<V, Size>>;

/// Yields the columns of a * b in order. Limb i of b, in all of an element's lanes, times vector j
/// of a falls in column i + j, where lane k weighs k * vectors limbs more than lane 0.
///
/// A square takes each pair of different vectors once, and doubles (Algorithm 5 of Cheng et al.).
template <class Layout, bool Square>
class PackedProduct {
  using V = typename Layout::V;
  using Element = typename Layout::Element;
  static constexpr int vectors = Layout::vectors;

 public:
  ISOSIMD_INLINE PackedProduct(const Element& a, const Element& b) : a_(a), b_(b) {}

  template <int C>
  ISOSIMD_INLINE V column() {
    if constexpr (C < Layout::count) {
      rows_[C] = spread_place<Layout::order, C / vectors>(V(b_[C % vectors]));
    }
    ColumnSums<V, Layout::width, 2> sums;
    const auto add_terms = [&]<bool Diagonal>() ISOSIMD_INLINE {
      unrolled<std::max(0, C - vectors + 1), std::min(C + 1, Layout::count)>(
          [&]<int I>() ISOSIMD_INLINE {
            if constexpr (Diagonal ? I % vectors == C - I : !Square || I % vectors < C - I) {
              sums.add(0, rows_[I], a_[C - I]);
            }
          });
    };
    if constexpr (Square) {
      add_terms.template operator()<false>();
      sums.twice(0);
      if constexpr (Layout::width > 30) sums.twice(1);
    }
    sums.low(0) = sums.low(0) + overlap_;
    add_terms.template operator()<Square>();
    overlap_ = sums.total(1);
    return sums.low(0);
  }

 private:
  const Element& a_;
  const Element& b_;
  V rows_[std::size_t{Layout::count}];
  V overlap_ = V::splat(0);  ///< the high halves of the column before
};

/// The same columns from one lane-wise product for each of an element's lanes. For long elements
/// on the 32-bit multiplier this brings Karatsuba's method and far less code.
template <class Layout>
ISOSIMD_NOINLINE void packed_product_by_places(typename Layout::V::Slot* columns,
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
    IntegerProduct<V::lanes>::template columns<vectors, false>(part, a.slots, rows.slots);
    part[2 * vectors - 1] = V::splat(0);
    if constexpr (Place > 0) {
      for_each_limb<vectors>([&](int i) ISOSIMD_INLINE { part[i] = part[i] + overlap[i]; });
    }
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
