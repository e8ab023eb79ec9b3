/// \file
/// Products of 64-bit limbs in lanes, summed in columns that need no carry flag.
#pragma once

#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/backend/costs.hpp>
#include <isosimd/field/detail/backend/full_words/limbs.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A sum of fewer than 2^31 words in each lane. `sum` holds it modulo 2^64, and `upper` is the sum
/// of the words' top 32 bits. Together they tell how often `sum` has wrapped, without a comparison
/// or a predicate.
template <int Lanes>
struct WordColumn {
  using V = IntegerVector<Lanes>;
  V sum;
  V upper;

  ISOSIMD_INLINE static WordColumn of(V word) { return {word, word >> 32}; }
  ISOSIMD_INLINE static WordColumn zero() { return {V::splat(0), V::splat(0)}; }

  ISOSIMD_INLINE void operator+=(const WordColumn& other) {
    sum = sum + other.sum;
    upper = upper + other.upper;
  }
  ISOSIMD_INLINE void operator+=(V word) { *this += of(word); }

  /// The sum divided by 2^64. Let c < 2^31 be the carry out of the words' low 32 bits. Then
  /// upper + c - (sum >> 32) is exactly 2^32 times the answer, so using 2^31 for c and rounding
  /// down gives the same.
  [[nodiscard]] ISOSIMD_INLINE V carry() const {
    return (upper + V::splat(0x80000000) - (sum >> 32)) >> 32;
  }
};

template <LimbOrder Order>
struct FullWordProduct {
  static constexpr int places = Order.places;
  static constexpr int count = Order.vectors;
  static constexpr int limbs = Order.limbs();
  using V = IntegerVector<Order.lanes()>;
  using Element = Limbs<V, count>;
  using Column = WordColumn<V::lanes>;

  struct Wide {
    Column columns[std::size_t{2 * count}];
  };

  static constexpr bool has_square = places == 1;
  static constexpr Costs costs{};

  /// A sum of products must stay below p * R. A single product always does.
  template <class Mod>
  static constexpr Limits limits(int /*terms*/) {
    const double headroom = ratio_to_prime<typename Mod::Prime>(Mod::montgomery_bits);
    const auto products =
        static_cast<std::int64_t>(std::clamp(headroom * (1 - rounding_error), 1.0, 1e6));
    return canonical_limits(products * magnitude_of_prime * magnitude_of_prime);
  }

  template <bool Square>
  ISOSIMD_INLINE static void multiply(Wide& wide, const Element& x,
                                      [[maybe_unused]] const Element& y) {
    if constexpr (Square) {
      square(wide, x);
    } else {
      scan_columns(wide, x, y);
    }
  }

  ISOSIMD_NOINLINE static void start_sum(Wide& wide, const Element& x, const Element& y) {
    scan_columns(wide, x, y);
  }

  ISOSIMD_NOINLINE static void add_to_sum(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    start_sum(term, x, y);
    for_each_limb<2 * count>([&](int v) ISOSIMD_INLINE { wide.columns[v] += term.columns[v]; });
  }

  /// Calls body(i) for i in [begin, end). The loop is unrolled only for short elements in real SVE
  /// registers.
  template <class Body>
  ISOSIMD_INLINE static void for_range(int begin, int end, Body body) {
    if constexpr (V::lanes == sve_lanes && limbs <= 8) {
#pragma GCC unroll 16
      for (int i = begin; i < end; ++i) body(i);
    } else {
#pragma GCC unroll 1
      for (int i = begin; i < end; ++i) body(i);
    }
  }

  /// Calls body<place>(vector) for the limbs in [Begin, End), in order.
  template <int Begin, int End, class Body>
  ISOSIMD_INLINE static void for_each_place(Body body) {
    for_range(Begin / places, (End + places - 1) / places, [&](int v) ISOSIMD_INLINE {
      unrolled<0, places>([&]<int Place>() ISOSIMD_INLINE {
        const int limb = v * places + Place;
        if (limb >= Begin && limb < End) body.template operator()<Place>(v);
      });
    });
  }

  /// A factor at every offset. window(s) holds its limbs s to s + places - 1, with zeros for those
  /// out of range.
  template <class Vector>
  struct Windows {
    Vector all[std::size_t{limbs + places - 1}];

    ISOSIMD_INLINE constexpr Vector& operator()(int s) { return all[s + places - 1]; }
    ISOSIMD_INLINE constexpr const Vector& operator()(int s) const { return all[s + places - 1]; }
  };

  /// Product scanning, one vector of columns at a time. Limb i of x is broadcast to its element's
  /// lanes. For the columns from c on, it is multiplied by window(c - i) of y for the low parts,
  /// and by window(c - i - 1) for the high parts.
  ISOSIMD_INLINE static void scan_columns(Wide& wide, const Element& x, const Element& y) {
    V multipliers[std::size_t{limbs}];
    Windows<V> window;
    for_each_place<0, limbs>([&]<int Place>(int v) ISOSIMD_INLINE {
      multipliers[v * places + Place] = spread_place<Order, Place>(V(x[v]));
      const V above = v + 1 < count ? V(y[v + 1]) : V::splat(0);
      window(v * places + Place) = places_from<Order, Place>(V(y[v]), above);
    });
    unrolled<1, places>([&]<int Place>() ISOSIMD_INLINE {
      window(Place - places) = places_from<Order, Place>(V::splat(0), V(y[0]));
    });

    const auto scan = [&](int column, auto part) ISOSIMD_INLINE {
      Column total = Column::zero();
      for_range(std::max(0, column - limbs + 1), std::min(limbs, column + places),
                [&](int i) ISOSIMD_INLINE {
                  total += multiply_64(multipliers[i], window(column - i)).*part;
                });
      return total;
    };
    for_range(0, 2 * count, [&](int v) ISOSIMD_INLINE {
      Column total = scan(v * places, &WideProduct<V::lanes>::low);
      total += scan(v * places - 1, &WideProduct<V::lanes>::high);
      wide.columns[v] = total;
    });
  }

  /// Squaring, for one element per lane. Each cross product is computed once and doubled.
  ISOSIMD_INLINE static void square(Wide& wide, const Element& x)
    requires(places == 1)
  {
    Column above = Column::zero();
    for_range(0, 2 * limbs, [&](int c) ISOSIMD_INLINE {
      Column total = above;
      above = Column::zero();
      for_range(std::max(0, c - limbs + 1), (c + 1) / 2, [&](int i) ISOSIMD_INLINE {
        const auto product = multiply_64(V(x[i]), V(x[c - i]));
        total += product.low;
        above += product.high;
      });
      total += Column(total);
      const auto diagonal = multiply_64(V(x[c / 2]), V(x[c / 2]));
      total += c % 2 == 0 ? diagonal.low : diagonal.high;
      wide.columns[c] = total;
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
