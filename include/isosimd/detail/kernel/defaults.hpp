/// \file
/// The fastest layouts of the compile target. docs/performance.md has the figures behind each
/// choice.
#pragma once

#include <isosimd/detail/kernel/choice.hpp>
#include <isosimd/detail/kernel/policy_choice.hpp>

#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(ISOSIMD_INTEGER_ONLY)
inline constexpr bool allows_floating_point = false;
#else
inline constexpr bool allows_floating_point = has_fused_multiply_add;
#endif

inline constexpr std::size_t batch_lanes = has_register(8)                     ? 8
                                           : has_register(4) && sve_lanes == 0 ? 4
                                                                               : 1;

/// The fewest limbs that take (a + b) * (c - d) uncarried, as narrow as that count allows:
/// narrower limbs let more products share a reduction.
template <class P>
constexpr int best_float_width() {
  int width = 50;
  while (FloatShape<P>(width).weight_products() < 4) --width;
  while (width > 38 && FloatShape<P>(width - 1).count == FloatShape<P>(width).count) --width;
  return width;
}

/// Likewise for integer limbs, which must take (a + b) * c.
template <class P>
constexpr int best_narrow_width() {
  int width = 30;
  const auto has_room = [](int bits) {
    const Limits limits = narrow_limits<P>(bits, narrow_limb_count<P>(bits));
    return limits.operand_weight >= 2 && limits.weight_products >= 2;
  };
  while (!has_room(width)) --width;
  while (width > 26 && narrow_limb_count<P>(width - 1) == narrow_limb_count<P>(width)) --width;
  return width;
}

/// The special reduction skips enough of such a prime to put integer limbs ahead of doubles.
template <class P>
inline constexpr bool favours_integer_limbs = 3 * low_ones<P> >= P::bits && low_ones<P> >= 30;

template <class P, class Layout>
struct RadixChoice {
  using type = std::conditional_t<allows_floating_point && !favours_integer_limbs<P>,
                                  FloatRadix<best_float_width<P>()>, Radix<best_narrow_width<P>()>>;
};

/// Whether vectors of so many lanes default to the 52-bit multiplier. No CPU or emulator has run
/// the library's AVX-IFMA code, so only an explicit radix selects that.
template <std::size_t Lanes>
inline constexpr bool favours_multiplier_52 =
    has_multiplier_52(8) && has_multiplier_52(IntegerVector<int{Lanes}>::part_lanes);

/// Radix 2^49 has room for pairs. Without them, a radix below 2^52 adds shifts, and can leave so
/// little room above p that every sum needs a reduction.
template <class P, std::size_t N>
  requires(N > 1 && favours_multiplier_52<N>)
struct RadixChoice<P, Lanes<N>> {
  using type = Radix<(pairs_products<P>(49) ? 49 : 52)>;
};

#if defined(ISOSIMD_SVE_LANES)
/// On SVE, doubles lead only at 256 bits, and full words only
/// at 512, where p + 1 has zero words and the kernel is short enough to unroll.
template <class P, std::size_t N>
  requires(N > 1 && !(allows_floating_point && sve_lanes == 4 && N % 4 == 0))
struct RadixChoice<P, Lanes<N>> {
  static constexpr bool full_words =
      sve_lanes == 8 && N == 8 && 3 * low_ones<P> >= P::bits && P::bits > 384 && P::bits <= 512;
  using type = Radix<full_words ? 64 : best_narrow_width<P>()>;
};
#endif

/// The widest limbs for which an element spread over lanes takes (a + b) * c.
template <class P>
constexpr int best_spread_width(int places, bool has_ifma) {
  if (has_ifma) return 52;
  int width = 29;
  while (spread_limits<P, IncompleteCarry>(places, width).weight_products < 2) --width;
  return width;
}

/// The widest limbs that fill seven lanes, or zero. Below 45 bits there would be too many.
template <class P>
constexpr int best_seven_lane_width() {
  for (int width = 49; width >= 45; --width) {
    if (seven_lanes_fit<P>(width)) return width;
  }
  return 0;
}

template <class P>
inline constexpr bool favours_seven_lanes =
    favours_multiplier_52<8> && best_seven_lane_width<P>() > 0;

template <class P, std::size_t N, std::size_t K>
  requires(K > 1)
struct RadixChoice<P, Lanes<N, K>> {
  using type = Radix<best_spread_width<P>(K, favours_multiplier_52<N * K>)>;
};

template <class P>
  requires favours_seven_lanes<P>
struct RadixChoice<P, Lanes<1, 8>> {
  using type = Radix<best_seven_lane_width<P>()>;
};

template <class P>
struct RadixChoice<P, Lanes<1>> {
  using type = Radix<64>;
};

template <class P, class Layout>
struct RadixChoice<P, SideBySide<Layout>> : RadixChoice<P, Layout> {};

template <class P, class Layout>
using BestRadix = typename RadixChoice<P, Layout>::type;

/// For throughput.
template <class P>
using BatchLayout = Lanes<batch_lanes>;

/// Whether four products are faster in eight lanes than in four. Four lanes keep the advantage
/// where they skip the zero limbs of p + 1, on short primes, and where they pair their products.
template <class P>
inline constexpr bool favours_two_lanes_each =
    batch_lanes == 8 && !favours_integer_limbs<P> &&
    (favours_multiplier_52<4> ? P::bits > 640 && !pairs_products<P>(49) : P::bits > 384);

/// SVE's lanes pay only where a formula fills all four ways.
template <class P>
using FourWaysOrScalar =
    std::conditional_t<(batch_lanes >= 4 && sve_lanes == 0),
                       SideBySide<Lanes<4, (favours_two_lanes_each<P> ? 2 : 1)>>, Lanes<1>>;

/// For the latency of one computation. Seven lanes do not skip the zero limbs of p + 1.
template <class P>
using SingleLayout = std::conditional_t<favours_seven_lanes<P> && !favours_integer_limbs<P>,
                                        Lanes<1, 8>, FourWaysOrScalar<P>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
