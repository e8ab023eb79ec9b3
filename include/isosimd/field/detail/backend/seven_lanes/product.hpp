/// \file
/// The double-length product of one element in seven lanes.
#pragma once

#include <isosimd/field/detail/backend/integer/ifma.hpp>
#include <isosimd/field/detail/backend/seven_lanes/costs.hpp>
#include <isosimd/field/detail/backend/seven_lanes/limbs.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The product has the layout of `SevenLaneLimbs`, in 14 lanes. Multiply vector j of a by the limb
/// of b in lane k of vector i. That belongs to vector (i + j) modulo `Vectors` of the product, s
/// lanes up, where s is k, or k + 1 if i + j wraps.
///
/// Moving each such product by s lanes would cost too many shuffles. But a's eighth lane is zero,
/// so a copy of a that is one lane up serves every odd s. Only the even shifts remain, with one
/// accumulator each:
///
///     s             0  1    2  3    4  5    6  7
///     copy of a     0  1    0  1    0  1    0  1
///     accumulator    0       1       2       3       moved up by 0, 2, 4 and 6 lanes at the end
template <int Width, int Vectors>
class SevenLaneProduct {
  using V = IntegerVector<8>;
  using Element = Limbs<V, Vectors>;
  static constexpr LimbOrder order{1, 8, Vectors, /*stacked=*/true};
  static constexpr int shift = 52 - Width;
  /// Whether a multiplication takes one level of Karatsuba's method.
  static constexpr bool splits = Vectors >= 6 && Vectors % 2 == 0;

 public:
  /// The product in two vectors' worth of lanes: 0 to 7 in `lower`, and 8 to 15 in `upper`. Columns
  /// are signed.
  struct Wide {
    V lower[std::size_t{Vectors}];
    V upper[std::size_t{Vectors}];
  };

  static constexpr bool has_square = true;
  static constexpr Costs costs{seven_lane_velu_rows};

  /// A factor's limbs must be below 2^51, which leaves one bit for Karatsuba's sums or a square's
  /// doubling. A carried limb may slightly exceed the radix, so the largest weight is one less than
  /// those bits would allow.
  template <class Mod>
  static constexpr Limits limits(int /*terms*/) {
    return unsigned_limits<typename Mod::Prime>(
        Width, Mod::count, (1 << (51 - Width)) - 1,
        paired_weight_products(Width, Mod::count, (splits ? 2 : 1) * Mod::count));
  }

  template <bool Square>
  ISOSIMD_INLINE static void multiply(Wide& wide, const Element& x, const Element& y) {
    if constexpr (splits && !Square) {
      karatsuba(wide, x, y);
    } else {
      schoolbook<Square>(wide, x, y);
    }
  }

  static void start_sum(Wide& wide, const Element& x, const Element& y) {
    unrolled<0, Vectors>([&]<int J>()
                             ISOSIMD_INLINE { wide.lower[J] = wide.upper[J] = V::splat(0); });
    add_to_sum(wide, x, y);
  }

  ISOSIMD_NOINLINE static void add_to_sum(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    multiply<false>(term, x, y);
    unrolled<0, Vectors>([&]<int J>() ISOSIMD_INLINE {
      wide.lower[J] = wide.lower[J] + term.lower[J];
      wide.upper[J] = wide.upper[J] + term.upper[J];
    });
  }

 private:
  /// The four accumulators of one vector of the product. Accumulator k belongs 2k lanes up.
  struct Sums {
    V sum[4]{V::splat(0), V::splat(0), V::splat(0), V::splat(0)};

    ISOSIMD_INLINE static Sums of(auto part) { return {{part(0), part(1), part(2), part(3)}}; }
    ISOSIMD_INLINE friend Sums operator+(const Sums& x, const Sums& y) {
      return of([&](int k) ISOSIMD_INLINE { return pinned(x.sum[k] + y.sum[k]); });
    }
    ISOSIMD_INLINE friend Sums operator-(const Sums& x, const Sums& y) {
      return of([&](int k) ISOSIMD_INLINE { return pinned(x.sum[k] - y.sum[k]); });
    }
    /// Converts sums of high parts to the units of the next vector.
    [[nodiscard]] ISOSIMD_INLINE Sums shifted() const {
      return of([&](int k) ISOSIMD_INLINE { return sum[k] << shift; });
    }

    /// Moves the accumulators to their lanes, and adds them.
    ISOSIMD_INLINE void total(V& lower, V& upper) const {
      const V zero = V::splat(0);
      lower = sum[0];
      upper = zero;
      unrolled<1, 4>([&]<int K>() ISOSIMD_INLINE {
        lower = lower + places_from<order, 8 - 2 * K>(zero, sum[K]);
        upper = upper + places_from<order, 8 - 2 * K>(sum[K], zero);
      });
      lower = pinned(lower);
      upper = pinned(upper);
    }
  };

  /// Two factors of `Size` vectors. Both copies of a are in registers, and b is in memory. Do not
  /// declare an object of this type const: g++ would then keep it in memory.
  template <int Size, int Stride = 1>
  struct Operands {
    V left[std::size_t{Size}][2];
    const typename V::Slot* right;

    ISOSIMD_INLINE Operands(const typename V::Slot* a, const typename V::Slot* b) : right(b) {
      unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE {
        left[J][0] = a[J * Stride];
        left[J][1] = moved_up<order>(left[J][0], V::splat(0));
      });
    }

    /// Adds the low parts of the product's vector C to `low`, and the high parts to `high`, both
    /// `Up` lanes higher. Either pointer may be null. A square takes each pair of different vectors
    /// once, and doubles one of them.
    template <int C, bool Square = false, int Up = 0>
    ISOSIMD_INLINE void add(Sums* low, Sums* high) const {
      forget_loads();
      unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
        constexpr int j = (C - I + Size) % Size;
        unrolled<0, (!Square || I <= j ? 7 : 0)>([&]<int Lane>() ISOSIMD_INLINE {
          constexpr int k = (Lane + Up + (I > C)) / 2;
          V x = left[j][(Lane + Up + (I > C)) % 2];
          if constexpr (Square && I < j) x = x + x;
          const V y = V::splat(right[I * Stride].lane[Lane]);
          if (low != nullptr) low->sum[k] = multiply_add_52<false>(low->sum[k], x, y);
          if (high != nullptr) high->sum[k] = multiply_add_52<true>(high->sum[k], x, y);
        });
      });
    }
  };

  /// The high parts of the last vector are computed first, since they belong to vector 0, one lane
  /// up.
  template <bool Square>
  ISOSIMD_INLINE static void schoolbook(Wide& product, const Element& a, const Element& b) {
    Operands<Vectors> operands(a.slot, b.slot);
    Sums high;
    operands.template add<Vectors - 1, Square, 1>(nullptr, &high);
    unrolled<0, Vectors>([&]<int C>() ISOSIMD_INLINE {
      Sums low = high.shifted();
      high = {};
      operands.template add<C, Square>(&low, C + 1 < Vectors ? &high : nullptr);
      low.total(product.lower[C], product.upper[C]);
    });
  }

  /// Karatsuba's method on even and odd vectors. E is the product of the even vectors, O that of
  /// the odd ones, and S that of their sums. Vector 2c of a * b is E_c + O_(c - 1), and vector
  /// 2c + 1 is S_c - E_c - O_c.
  ISOSIMD_INLINE static void karatsuba(Wide& product, const Element& a, const Element& b) {
    constexpr int half = Vectors / 2;
    Limbs<V, half> a_sum;
    Limbs<V, half> b_sum;
    unrolled<0, half>([&]<int J>() ISOSIMD_INLINE {
      a_sum[J] = a[2 * J] + a[2 * J + 1];
      b_sum[J] = b[2 * J] + b[2 * J + 1];
    });
    Operands<half, 2> even(a.slot, b.slot);
    Operands<half, 2> odd(a.slot + 1, b.slot + 1);
    Operands<half> sums(a_sum.slot, in_memory(b_sum).slot);

    Sums pending;  // the terms for the next even vector
    Sums odd_high;
    unrolled<0, half>([&]<int C>() ISOSIMD_INLINE {
      Sums even_low;
      Sums even_high;
      even.template add<C>(&even_low, &even_high);
      (C == 0 ? even_low : even_low + pending).total(product.lower[2 * C], product.upper[2 * C]);
      Sums low = (C == 0 ? even_high : even_high + odd_high).shifted() - even_low;
      Sums odd_low;
      odd_high = {};
      odd.template add<C>(&odd_low, &odd_high);
      low = low - odd_low;
      Sums high = Sums{} - even_high - odd_high;
      sums.template add<C>(&low, &high);
      low.total(product.lower[2 * C + 1], product.upper[2 * C + 1]);
      pending = odd_low + high.shifted();
    });
    // The terms past the last vector wrap around to vectors 0 and 1, one lane up.
    unrolled<0, 2>([&]<int J>() ISOSIMD_INLINE {
      V lower;
      V upper;
      (J == 0 ? pending : odd_high.shifted()).total(lower, upper);
      product.lower[J] = product.lower[J] + moved_up<order>(lower, V::splat(0));
      product.upper[J] = product.upper[J] + moved_up<order>(upper, lower);
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
