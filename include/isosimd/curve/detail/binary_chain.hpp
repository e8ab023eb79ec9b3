/// \file
/// [k]P + [m]Q on x alone, by Bernstein's binary chain ("Differential addition chains", 2006). It
/// takes the same operations for any k and m, so the lanes stay in step and both may be secret.
///
/// For each bit, from the highest down, let s and t be the bits of k and m that are read so far.
/// The chain holds three corners of the square with the corners [s or s + 1]P + [t or t + 1]Q: the
/// *even* one, whose two factors are even, the *odd* one, and one of the two *mixed* ones.
#pragma once

#include <isosimd/curve/detail/packed_point.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A choice of a chain, as 0 or 1. It may be secret, so it is no `bool`, on which compilers branch.
using ChainChoice = std::uint8_t;

/// The new odd corner is the sum of the even and the odd one. The new mixed corner is the sum of
/// the mixed one and its *partner*. The new even corner is twice one of those two.
struct BinaryStep {
  ChainChoice corners_differ_by_sum;  ///< the even and the odd corner differ by P + Q, not P - Q
  ChainChoice partner_is_odd;         ///< and not the even corner
  ChainChoice partner_differs_by_p;   ///< from the mixed corner, and not by Q
  ChainChoice doubles_mixed;          ///< and not its partner
};

/// The choices that a chain makes for one pair (k, m). `Steps` is an array or a vector with a
/// `BinaryStep` for each bit.
template <class Steps>
struct BinaryChain {
  Steps steps;
  ChainChoice starts_at_p;  ///< the first mixed corner is P, and not Q
  ChainChoice ends_at_odd;
  ChainChoice ends_at_mixed;

  /// Which mixed corner a step needs follows from the next step, so this starts at the lowest bit.
  /// Bits beyond the bytes or the steps count as zero.
  void plan(std::span<const std::uint8_t> k, std::span<const std::uint8_t> m) {
    const auto bit = [&](std::span<const std::uint8_t> x, std::size_t i) -> std::uint64_t {
      return i < steps.size() && i < 8 * x.size() ? std::uint64_t{x[i / 8]} >> i % 8 & 1 : 0;
    };
    const auto choice = [](std::uint64_t x) { return static_cast<ChainChoice>(x); };
    ends_at_odd = choice(bit(k, 0) & bit(m, 0));
    ends_at_mixed = choice(bit(k, 0) ^ bit(m, 0));
    std::uint64_t odd_in_p = bit(m, 0) ^ 1;  // The mixed corner's factor of P is odd.
    for (std::size_t i = 0; i < steps.size(); ++i) {
      // The parities of the corner that is doubled.
      const std::uint64_t half_k = bit(k, i) ^ bit(k, i + 1);
      const std::uint64_t half_m = bit(m, i) ^ bit(m, i + 1);
      const std::uint64_t is_mixed = half_k ^ half_m;
      steps[i] = {choice(bit(k, i + 1) ^ bit(m, i + 1) ^ 1), choice(half_k ^ (odd_in_p & is_mixed)),
                  choice(odd_in_p), choice(is_mixed)};
      odd_in_p = half_k ^ (odd_in_p & ~is_mixed);
    }
    starts_at_p = choice(odd_in_p);
  }
};

/// Runs the chains of `Points` points in each lane, which must be equally long. None of P, Q, P - Q
/// and P + Q may be (0, 0). Cost: 9M + 6S for each bit and point.
template <Field F, std::size_t Points, class Steps>
class Combinations {
  using G = Packed<F, 2 * Points>;
  using Chain = BinaryChain<Steps>;

 public:
  /// chains[point][lane]
  std::array<std::array<Chain, F::lanes>, Points> chains;

  /// Takes the curve's coefficient, and the x-coordinates of P, Q, P - Q and P + Q.
  ISOSIMD_NOINLINE void set_basis(const F& a, std::span<const F, 4> x) {
    pack_unit_curve(curve_, a);
    for (std::size_t i = 0; G* const point : {&p_, &q_, &difference_, &sum_}) {
      pack_fraction(*point, x[i++], F::one());
    }
  }

  /// Pair i of the result is the end of chains[i].
  ISOSIMD_NOINLINE const G& run() {
    pack_fraction(even_, F::one(), F::zero());
    odd_ = sum_;
    choose(mixed_, p_, q_, [](const Chain& chain) { return chain.starts_at_p; });
    for (std::size_t bit = chains[0][0].steps.size(); bit-- > 0;) take_step(bit);
    assign(even_, odd_, [](const Chain& chain) { return chain.ends_at_odd; });
    assign(even_, mixed_, [](const Chain& chain) { return chain.ends_at_mixed; });
    return even_;
  }

 private:
  static void pack_fraction(G& points, const F& x, const F& z) {
    pack_ways(points, [&](std::size_t way) -> const F& { return way % 2 == 0 ? x : z; });
  }

  void take_step(std::size_t bit) {
    const auto where = [bit](ChainChoice BinaryStep::* choice) {
      return [=](const Chain& chain) { return chain.steps[bit].*choice; };
    };
    choose(partner_, odd_, even_, where(&BinaryStep::partner_is_odd));
    choose(gap_, sum_, difference_, where(&BinaryStep::corners_differ_by_sum));
    formula::add_points(odd_, even_, odd_, knowing<unknown, 1>(gap_));
    choose(even_, mixed_, partner_, where(&BinaryStep::doubles_mixed));
    formula::double_point(even_, even_, curve_);
    choose(gap_, p_, q_, where(&BinaryStep::partner_differs_by_p));
    formula::add_points(mixed_, mixed_, partner_, knowing<unknown, 1>(gap_));
  }

  /// x becomes y for each point and lane whose chain passes the test.
  template <class Test>
  void assign(G& x, const G& y, Test test) const {
    std::array<typename F::Mask, Points> masks;
    for (std::size_t point = 0; point < masks.size(); ++point) {
      masks[point] = F::Mask::from_words(
          [&](std::size_t lane) { return mask_from_bit(test(chains[point][lane])); });
    }
    assign_by_masks(x, y, masks);
  }

  ISOSIMD_NOINLINE static void assign_by_masks(G& x, const G& y,
                                               const std::array<typename F::Mask, Points>& masks) {
    assign_pairs([&](std::size_t point) { return masks[point]; }, x, y);
  }

  template <class Test>
  void choose(G& result, const G& if_passes, const G& otherwise, Test test) const {
    result = otherwise;
    assign(result, if_passes, test);
  }

  PackedCurve<G> curve_;
  G p_, q_, difference_, sum_;
  G even_, odd_, mixed_;
  G partner_;
  G gap_;  ///< the difference of the two points that are added
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
