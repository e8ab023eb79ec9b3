/// \file
/// Which parts make the kernel of a prime, a layout and a radix.
#pragma once

#include <isosimd/detail/kernel/kernel.hpp>
#include <isosimd/detail/kernel/multiplier/complex.hpp>
#include <isosimd/detail/kernel/multiplier/paired_ifma_product.hpp>
#include <isosimd/detail/kernel/policies/simulated_carries.hpp>
#include <isosimd/detail/kernel/reduction/folding.hpp>
#include <isosimd/detail/kernel/reduction/full_words.hpp>
#include <isosimd/detail/kernel/reduction/paired_folding.hpp>
#include <isosimd/detail/kernel/reduction/paired_ifma_folding.hpp>
#include <isosimd/detail/kernel/reduction/scalar.hpp>
#include <isosimd/detail/kernel/reduction/seven_lanes.hpp>
#include <isosimd/detail/kernel/reduction/special.hpp>
#include <isosimd/detail/kernel/reduction/special_in_blocks.hpp>
#include <isosimd/detail/kernel/reduction/spread.hpp>
#include <isosimd/detail/kernel/reduction/word_by_word.hpp>
#include <isosimd/detail/kernel/side_by_side.hpp>
#include <isosimd/simd/layout.hpp>
#include <isosimd/simd/policies.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P, class Reduction = ScalarWordByWord<P>>
using ScalarKernel = MontgomeryKernel<ScalarLimbs<P>, ScalarProduct<P>, Reduction>;

/// The reduction that skips the zero limbs of p + 1.
template <class Mod, class Product>
using ShapedReduction = std::conditional_t<reduces_in_blocks<Mod>, SpecialInBlocks<Mod, Product>,
                                           Special<Mod, Product>>;

/// One element per lane on the 32-bit multiplier.
template <class P, std::size_t N, int Width>
struct NarrowParts {
  using Mod = Modulus<P, Width, narrow_limb_count<P>(Width)>;
  using Product = NarrowProduct<int{N}, Width, Mod::count>;
  using Fastest = std::conditional_t<(Mod::zero_limbs > 0), ShapedReduction<Mod, Product>,
                                     Folding<Mod, Product>>;

  template <class Reduction>
  using With = WithNarrowComplex<MontgomeryKernel<UnsignedLimbs<Mod, N>, Product, Reduction>>;
};

/// One element per lane on the 52-bit multiplier.
template <class P, std::size_t N, int Width>
struct IfmaParts {
  using Mod = Modulus<P, Width, unsigned_limb_count<P>(Width)>;
  using Product = IfmaProduct<int{N}, Width, Mod::count>;
  using Fastest = WordByWord<Mod, Product>;

  template <class Reduction>
  using With = WithIfmaComplex<MontgomeryKernel<UnsignedLimbs<Mod, N>, Product, Reduction>>;
};

/// Likewise in pairs, for long primes in limbs that leave the multiplier room for sums.
template <class P, std::size_t N, int Width>
struct PairedIfmaParts {
  using Mod = Modulus<P, Width, paired_limb_count<P>(Width)>;
  using Product = PairedIfmaProduct<int{N}, Width, Mod::count>;
  /// Pairs halve the folding's products, so half of the limbs must be zero for `Special` to win.
  static constexpr bool shaped = reduces_in_blocks<Mod> || Mod::zero_limbs >= Mod::nonzero_limbs;
  using Fastest =
      std::conditional_t<shaped, ShapedReduction<Mod, Product>, PairedIfmaFolding<Mod, Product>>;

  template <class Reduction>
  using With = WithIfmaComplex<MontgomeryKernel<UnsignedLimbs<Mod, N>, Product, Reduction>>;
};

/// Against limbs of 52 bits, pairs lose at 511 bits and win at 1020.
template <class P>
constexpr bool pairs_products(int width) {
  if (P::bits < 900 || width < 40 || width > 49) return false;
  const Limits limits = paired_limits<P>(width);
  return limits.operand_weight >= 1 && limits.weight_products >= 2;
}

template <class P, std::size_t N, int Width>
using UnpairedParts =
    std::conditional_t<(Width > 30), IfmaParts<P, N, Width>, NarrowParts<P, N, Width>>;

template <class Parts>
using FastestKernel = typename Parts::template With<typename Parts::Fastest>;

template <class Reduction, class... Policies>
inline constexpr bool reduces_by =
    std::same_as<ReductionAmong<WordByWordReduction, Policies...>, Reduction>;

/// Specialised, with a member `type`, for each family of layouts.
template <class P, class Layout, class LimbRadix, class... Policies>
struct KernelChoice {
  static_assert(sizeof(P) == 0,
                "no kernel has this layout, radix and policies: limbs must be narrow enough for "
                "this prime's columns to fit, and each policy must suit the layout and the prime, "
                "as docs/guides/fields.md lists");
  using type = ScalarKernel<P>;  // Keeps further errors away.
};

template <class P, class... Policies>
  requires(PolicyList<Policies...> && reduces_by<WordByWordReduction, Policies...>)
struct KernelChoice<P, Lanes<1>, Radix<64>, Policies...> {
  using type = ScalarKernel<P>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && float_radix_fits<P>(Width))
struct KernelChoice<P, Lanes<N>, FloatRadix<Width>> {
  using Mod = Modulus<P, Width, FloatShape<P>(Width).count>;
  using type = MontgomeryKernel<DoubleLimbs<Mod, N>, FmaProduct<int{N}, Width, Mod::count>,
                                PairedFolding<Mod, int{N}>>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && (narrow_radix_fits<P>(Width) || ifma_radix_fits<P>(Width)))
struct KernelChoice<P, Lanes<N>, Radix<Width>> {
  using type =
      FastestKernel<std::conditional_t<pairs_products<P>(Width), PairedIfmaParts<P, N, Width>,
                                       UnpairedParts<P, N, Width>>>;
};

/// The policies given for an element in reduced radix that is spread over lanes, or else the
/// fastest.
template <int Width, class... Policies>
struct SpreadChoices {
  using Reduction = ReductionAmong<PrecomputedReduction, Policies...>;
  using Carry =
      CarryAmong<std::conditional_t<(Width < 52), IncompleteCarry, RippleCarry>, Policies...>;

  template <class P>
  static constexpr bool fit(int places) {
    if (places < 2 || Width < 22 || Width > 52) return false;
    const Limits limits = spread_limits<P, Carry>(places, Width);
    return limits.operand_weight >= 1 && limits.weight_products >= 1 &&
           !std::same_as<Reduction, KaratsubaReduction>;
  }
};

/// A policy names a step that seven lanes do not have, so any policy asks for all eight.
template <class P, std::size_t N, std::size_t K, int Width, class... Policies>
inline constexpr bool takes_seven_lanes =
    N == 1 && K == 8 && sizeof...(Policies) == 0 && seven_lanes_fit<P>(Width);

template <class P, int Width>
  requires takes_seven_lanes<P, 1, 8, Width>
struct KernelChoice<P, Lanes<1, 8>, Radix<Width>> {
  using Storage = SevenLaneLimbs<Modulus<P, Width, seven_lane_limb_count<P>(Width)>>;
  using type = MontgomeryKernel<Storage, SevenLaneProduct<Width, Storage::vectors>,
                                SevenLaneReduction<Storage>>;
};

template <class P, std::size_t N, std::size_t K, int Width, class... Policies>
  requires(N > 0 && Width <= 52 && PolicyList<Policies...> &&
           !takes_seven_lanes<P, N, K, Width, Policies...> &&
           SpreadChoices<Width, Policies...>::template fit<P>(K))
struct KernelChoice<P, Lanes<N, K>, Radix<Width>, Policies...> {
  using Choices = SpreadChoices<Width, Policies...>;
  using Storage = SpreadLimbs<Modulus<P, Width, unsigned_limb_count<P>(Width)>, N, K,
                              typename Choices::Carry, interleaves<Policies...>>;
  using type = MontgomeryKernel<Storage, SpreadProduct<Storage>,
                                SpreadReduction<Storage, typename Choices::Reduction>>;
};

/// Full words in lanes. Precomputed constants and simulated carries pay from four lanes an element,
/// and the latter only on SVE, where masks are slow to reach the scalar registers.
template <class P, std::size_t N, std::size_t K, class... Policies>
  requires(N > 0 && K > 0 && N + K > 2 && K <= 8 && PolicyList<Policies...> &&
           !(std::same_as<Policies, KaratsubaReduction> || ...) &&
           !(std::same_as<Policies, SaturatingCarry> || ...))
struct KernelChoice<P, Lanes<N, K>, Radix<64>, Policies...> {
  static constexpr LimbOrder order{.elements = N,
                                   .places = K,
                                   .vectors = (P::value.size() + K - 1) / K,
                                   .interleaved = interleaves<Policies...>};
  using Mod = Modulus<P, 64, order.limbs()>;
  using Reduction =
      ReductionAmong<std::conditional_t<(K < 4), WordByWordReduction, PrecomputedReduction>,
                     Policies...>;
  using Simulated = std::conditional_t<(sve_lanes > 0), PopcountCarry, KoggeStoneCarry>;
  using Carry = CarryAmong<std::conditional_t<(K < 4), RippleCarry, Simulated>, Policies...>;
  using type = MontgomeryKernel<FullWordLimbs<Mod, order, Carry>, FullWordProduct<order>,
                                FullWordReduction<Mod, order, Reduction, Carry>>;
};

template <class P, class Layout, class LimbRadix, class... Policies>
struct KernelChoice<P, SideBySide<Layout>, LimbRadix, Policies...> {
  using Host = typename KernelChoice<P, Layout, LimbRadix, Policies...>::type;
  static_assert(LendsLanes<Host>,
                "SideBySide needs a layout with lanes to lend, such as Lanes<4>; for scalar code "
                "write Lanes<1> alone");
  using type = std::conditional_t<LendsLanes<Host>, SideBySideKernel<Host>, ScalarKernel<P>>;
};

/// A policy that puts `Wrapper<Kernel>` in the kernel's place, to count or check its calls.
template <template <class> class Wrapper>
struct Wrapped {};

template <class P, std::size_t N, std::size_t K, class LimbRadix, template <class> class Wrapper,
          class... Policies>
struct KernelChoice<P, Lanes<N, K>, LimbRadix, Wrapped<Wrapper>, Policies...> {
  using type = Wrapper<typename KernelChoice<P, Lanes<N, K>, LimbRadix, Policies...>::type>;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
