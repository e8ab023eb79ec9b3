/// \file
/// The default layout and radix for a prime on the compile target. docs/performance.md has the
/// measurements behind them.
#pragma once

#include <isosimd/field/detail/backend/choice.hpp>
#include <isosimd/field/detail/backend/packed/backends.hpp>

#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(ISOSIMD_INTEGER_ONLY)
inline constexpr bool allows_floating_point = false;
#else
inline constexpr bool allows_floating_point = has_fused_multiply_add;
#endif

/// The elements in a batch's field. Vectors of two lanes, and SVE's of four, gain too little over
/// scalar code.
inline constexpr std::size_t batch_lanes = has_register(8)                     ? 8
                                           : has_register(4) && sve_lanes == 0 ? 4
                                                                               : 1;

/// The limb width for doubles. It first finds the fewest limbs with which (a + b) * (c - d) needs
/// no carry. It then takes the shortest limbs of that count, since they let more products share a
/// reduction.
template <class P>
constexpr int best_float_width() {
  int width = 50;
  while (FloatShape<P>(width).weight_products() < 4) --width;
  while (width > 38 && FloatShape<P>(width - 1).count == FloatShape<P>(width).count) --width;
  return width;
}

/// The limb width for the 32-bit multiplier, found in the same way. Here (a + b) * c must need no
/// carry.
template <class P>
constexpr int best_int32_width() {
  int width = 30;
  const auto has_room = [](int bits, int reduction_terms) {
    const Limits limits = int32_limits<P>(bits, reduction_terms);
    return limits.operand_weight >= 2 && limits.weight_products >= 2;
  };
  while (!has_room(width, int32_limb_count<P>(width))) --width;
  while (width > 26 && int32_limb_count<P>(width - 1) == int32_limb_count<P>(width)) --width;

  // With R below 16p, nearly every sum needs a partial reduction. If p + 1 has only two nonzero
  // limbs, the reduction adds so little to a column that wider limbs may fit. They gain 5% for P669
  // on AVX2.
  const int wider = width + 1;
  const bool is_tight = ratio_to_prime<P>(width * int32_limb_count<P>(width)) < 16;
  const bool has_two_terms = low_ones<P> >= wider && P::bits / wider <= low_ones<P> / wider + 1;
  const bool widens = is_tight && has_two_terms && int32_radix_fits<P>(wider) && has_room(wider, 2);
  return widens ? wider : width;
}

/// Whether a third of p + 1 is trailing zeros. The sparse reduction skips them, which makes integer
/// limbs faster than doubles.
template <class P>
inline constexpr bool favours_integer_limbs = 3 * low_ones<P> >= P::bits && low_ones<P> >= 30;

template <class P, class Layout>
struct RadixChoice {
  using type = std::conditional_t<allows_floating_point && !favours_integer_limbs<P>,
                                  FloatRadix<best_float_width<P>()>, Radix<best_int32_width<P>()>>;
};

/// Whether vectors of this many lanes use IFMA by default. AVX-IFMA alone does not count: no CPU or
/// emulator has run that code, so only an explicit radix selects it.
template <std::size_t Lanes>
inline constexpr bool favours_multiplier_52 =
    has_multiplier_52(8) && has_multiplier_52(IntegerVector<int{Lanes}>::part_lanes);

/// On IFMA, paired products need radix 2^49. Otherwise 2^52 is best: a smaller radix adds shifts,
/// and can bring R so close to p that every sum needs a partial reduction.
template <class P, std::size_t N>
  requires(N > 1 && favours_multiplier_52<N>)
struct RadixChoice<P, Lanes<N>> {
  using type = Radix<(pairs_products<P>(49) ? 49 : 52)>;
};

#if defined(ISOSIMD_SVE_LANES)
/// On SVE, doubles are fastest only at a vector length of 256 bits. 64-bit limbs are fastest only
/// at 512 bits, for primes whose p + 1 has zero words and whose product is short enough to unroll.
template <class P, std::size_t N>
  requires(N > 1 && !(allows_floating_point && sve_lanes == 4 && N % 4 == 0))
struct RadixChoice<P, Lanes<N>> {
  static constexpr bool full_words =
      sve_lanes == 8 && N == 8 && 3 * low_ones<P> >= P::bits && P::bits > 384 && P::bits <= 512;
  using type = Radix<full_words ? 64 : best_int32_width<P>()>;
};
#endif

/// The widest limbs with which a spread element computes (a + b) * c without a carry.
template <class P>
constexpr int best_spread_width(int places, bool has_ifma) {
  if (has_ifma) return 52;
  int width = 29;
  while (spread_limits<P, IncompleteCarry>(places, width).weight_products < 2) --width;
  return width;
}

/// The widest limbs that suit the seven-lane backend, or zero if none do. Below 45 bits, the extra
/// limbs would cost more than that backend saves.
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

/// The layout with the best throughput.
template <class P>
using BatchLayout = Lanes<batch_lanes>;

/// Whether a single computation should spread each of its four parallel products over two lanes.
/// One lane each is faster for short primes, and wherever it has a method that spread elements
/// lack: skipping the zero limbs of p + 1, paired products, or a packed backend.
template <class P>
inline constexpr bool favours_two_lanes_each =
    batch_lanes == 8 && !favours_integer_limbs<P> &&
    (favours_multiplier_52<4> ? P::bits > 640 && !pairs_products<P>(49) && !has_packed_backend<P>(1)
                              : P::bits > 384);

/// Four products side by side, or scalar code. SVE takes scalar code, since its lanes win only in
/// formulas that keep all four ways busy.
template <class P>
using FourWaysOrScalar =
    std::conditional_t<(batch_lanes >= 4 && sve_lanes == 0),
                       SideBySide<Lanes<4, (favours_two_lanes_each<P> ? 2 : 1)>>, Lanes<1>>;

/// The layout with the lowest latency for one computation. Sparse primes avoid the seven-lane
/// backend, which cannot skip the zero limbs of p + 1.
template <class P>
using SingleLayout = std::conditional_t<favours_seven_lanes<P> && !favours_integer_limbs<P>,
                                        Lanes<1, 8>, FourWaysOrScalar<P>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
