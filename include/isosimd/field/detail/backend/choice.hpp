/// \file
/// Maps a prime, a layout, a radix and policies to a backend.
#pragma once

#include <isosimd/field/detail/backend/common/montgomery.hpp>
#include <isosimd/field/detail/backend/doubles/reduction.hpp>
#include <isosimd/field/detail/backend/full_words/reduction.hpp>
#include <isosimd/field/detail/backend/integer/complex.hpp>
#include <isosimd/field/detail/backend/integer/folding.hpp>
#include <isosimd/field/detail/backend/integer/karatsuba_reduction.hpp>
#include <isosimd/field/detail/backend/integer/paired_ifma_folding.hpp>
#include <isosimd/field/detail/backend/integer/paired_ifma_product.hpp>
#include <isosimd/field/detail/backend/integer/sparse_prime.hpp>
#include <isosimd/field/detail/backend/integer/sparse_prime_blocks.hpp>
#include <isosimd/field/detail/backend/integer/word_by_word.hpp>
#include <isosimd/field/detail/backend/scalar/karatsuba_reduction.hpp>
#include <isosimd/field/detail/backend/scalar/reduction.hpp>
#include <isosimd/field/detail/backend/seven_lanes/reduction.hpp>
#include <isosimd/field/detail/backend/side_by_side/backend.hpp>
#include <isosimd/field/detail/backend/spread/reduction.hpp>
#include <isosimd/field/detail/backend/spread/simulated_carries.hpp>
#include <isosimd/simd/layout.hpp>
#include <isosimd/simd/policies.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P, class Reduction = ScalarWordByWord<P>>
using ScalarBackend = MontgomeryBackend<ScalarLimbs<P>, ScalarProduct<P>, Reduction>;

/// The better of the two reductions that skip the zero limbs of p + 1.
template <class Mod, class Product>
using SparseReductionOf =
    std::conditional_t<reduces_in_blocks<Mod>, SparsePrimeBlockReduction<Mod, Product>,
                       SparsePrimeReduction<Mod, Product>>;

/// One element per lane on the 32-bit multiplier.
template <class P, std::size_t N, int Width>
struct Int32Parts {
  using Mod = Modulus<P, Width, int32_limb_count<P>(Width)>;
  using Product = Int32Product<int{N}, Width, Mod::count>;
  using ByWords = SparseReductionOf<Mod, Product>;
  using Fastest = std::conditional_t<(Mod::zero_limbs > 0), ByWords, Folding<Mod, Product>>;

  template <class Reduction>
  using With = WithInt32Complex<MontgomeryBackend<UnsignedLimbs<Mod, N>, Product, Reduction>>;
};

/// One element per lane on IFMA, the 52-bit multiplier.
template <class P, std::size_t N, int Width>
struct IfmaParts {
  using Mod = Modulus<P, Width, unsigned_limb_count<P>(Width)>;
  using Product = IfmaProduct<int{N}, Width, Mod::count>;
  using ByWords = WordByWord<Mod, Product>;
  /// Each word-by-word step waits for the one before, which leaves a second IFMA unit idle. Folding
  /// is then faster from 9 to 20 limbs. A shorter reduction overlaps with the next product, and a
  /// longer one uses Karatsuba's method. Only word-by-word steps can skip the zero limbs of p + 1.
  static constexpr bool folds =
      has_two_ifma_units && Mod::zero_limbs == 0 && Mod::count >= 9 && Mod::count <= 20;
  using Fastest = std::conditional_t<folds, Folding<Mod, Product>, ByWords>;

  template <class Reduction>
  using With = WithIfmaComplex<MontgomeryBackend<UnsignedLimbs<Mod, N>, Product, Reduction>>;
};

/// One element per lane on IFMA with paired products, for long primes. Their limbs must be short
/// enough that IFMA can multiply sums of them.
template <class P, std::size_t N, int Width>
struct PairedIfmaParts {
  using Mod = Modulus<P, Width, paired_limb_count<P>(Width)>;
  using Product = PairedIfmaProduct<int{N}, Width, Mod::count>;
  /// Pairing halves the multiplications of the folding reduction. So the sparse one wins only if
  /// half of the limbs of p + 1 are zero, or if it can use Karatsuba's method.
  static constexpr bool sparse = reduces_in_blocks<Mod> || Mod::zero_limbs >= Mod::nonzero_limbs;
  using Fastest =
      std::conditional_t<sparse, SparseReductionOf<Mod, Product>, PairedIfmaFolding<Mod, Product>>;

  template <class Reduction>
  using With = WithIfmaComplex<MontgomeryBackend<UnsignedLimbs<Mod, N>, Product, Reduction>>;
};

/// Whether this radix uses paired products. They need shorter limbs and so more of them: compared
/// with radix 2^52, they lose at 511 bits and win at 1020.
template <class P>
constexpr bool pairs_products(int width) {
  if (P::bits < 900 || width < 40 || width > 49) return false;
  const Limits limits = paired_limits<P>(width);
  return limits.operand_weight >= 1 && limits.weight_products >= 2;
}

template <class P, std::size_t N, int Width>
using UnpairedParts =
    std::conditional_t<(Width > 30), IfmaParts<P, N, Width>, Int32Parts<P, N, Width>>;

template <class Parts>
using FastestBackend = typename Parts::template With<typename Parts::Fastest>;

template <class Reduction, class... Policies>
inline constexpr bool reduces_by =
    std::same_as<ReductionAmong<WordByWordReduction, Policies...>, Reduction>;

/// `type` is the backend. Each family specialises this template, so the general case is an error.
template <class P, class Layout, class LimbRadix, class... Policies>
struct BackendChoice {
  static_assert(sizeof(P) == 0,
                "no backend has this layout, radix and policies: limbs must be narrow enough for "
                "this prime's columns to fit, and each policy must suit the layout and the prime, "
                "as docs/guides/fields.md lists");
  using type = ScalarBackend<P>;  // Prevents follow-up errors.
};

template <class P, class... Policies>
  requires(PolicyList<Policies...> && reduces_by<WordByWordReduction, Policies...>)
struct BackendChoice<P, Lanes<1>, Radix<64>, Policies...> {
  using type = ScalarBackend<P>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && float_radix_fits<P>(Width))
struct BackendChoice<P, Lanes<N>, FloatRadix<Width>> {
  using Mod = Modulus<P, Width, FloatShape<P>(Width).count>;
  using type = MontgomeryBackend<DoubleLimbs<Mod, N>, FmaProduct<int{N}, Width, Mod::count>,
                                 PairedFmaFolding<Mod, int{N}>>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && (int32_radix_fits<P>(Width) || ifma_radix_fits<P>(Width)))
struct BackendChoice<P, Lanes<N>, Radix<Width>> {
  using type =
      FastestBackend<std::conditional_t<pairs_products<P>(Width), PairedIfmaParts<P, N, Width>,
                                        UnpairedParts<P, N, Width>>>;
};

// One element per lane, with the reduction that a policy asks for.

/// Folding needs at least three limbs, since it ends with two Montgomery steps.
template <class P, std::size_t N, int Width>
  requires(N > 0 && (int32_radix_fits<P>(Width) ||
                     (ifma_radix_fits<P>(Width) && unsigned_limb_count<P>(Width) >= 3)))
struct BackendChoice<P, Lanes<N>, Radix<Width>, PrecomputedReduction> {
  using Parts = UnpairedParts<P, N, Width>;
  using type = typename Parts::template With<Folding<typename Parts::Mod, typename Parts::Product>>;
};

/// The 32-bit multiplier reduces word by word only if p + 1 ends in a zero limb, so that -1 / p is
/// 1.
template <class P, std::size_t N, int Width>
  requires(N > 0 &&
           ((int32_radix_fits<P>(Width) && low_ones<P> >= Width) || ifma_radix_fits<P>(Width)))
struct BackendChoice<P, Lanes<N>, Radix<Width>, WordByWordReduction> {
  using Parts = UnpairedParts<P, N, Width>;
  using type = typename Parts::template With<typename Parts::ByWords>;
};

template <class P, class... Policies>
  requires(PolicyList<Policies...> && reduces_by<KaratsubaReduction, Policies...> &&
           ScalarKaratsuba<P>::fits)
struct BackendChoice<P, Lanes<1>, Radix<64>, Policies...> {
  using type = ScalarBackend<P, ScalarKaratsuba<P>>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && (int32_radix_fits<P>(Width) || ifma_radix_fits<P>(Width)) &&
           LaneKaratsubaReduction<P, N, Width, UnpairedParts<P, N, Width>::Mod::count>::fits)
struct BackendChoice<P, Lanes<N>, Radix<Width>, KaratsubaReduction> {
  using Parts = UnpairedParts<P, N, Width>;
  using type =
      typename Parts::template With<LaneKaratsubaReduction<P, N, Width, Parts::Mod::count>>;
};

/// The reduction and the carry method of a spread element: those among `Policies`, or else the
/// fastest. Incomplete carries need a spare bit, which radix 2^52 lacks.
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

/// The seven-lane backend has no carry or reduction options. If a policy is given, the general
/// eight-lane backend is used.
template <class P, std::size_t N, std::size_t K, int Width, class... Policies>
inline constexpr bool takes_seven_lanes =
    N == 1 && K == 8 && sizeof...(Policies) == 0 && seven_lanes_fit<P>(Width);

template <class P, int Width>
  requires takes_seven_lanes<P, 1, 8, Width>
struct BackendChoice<P, Lanes<1, 8>, Radix<Width>> {
  using Storage = SevenLaneLimbs<Modulus<P, Width, seven_lane_limb_count<P>(Width)>>;
  using type = MontgomeryBackend<Storage, SevenLaneProduct<Width, Storage::vectors>,
                                 SevenLaneReduction<Storage>>;
};

template <class P, std::size_t N, std::size_t K, int Width, class... Policies>
  requires(N > 0 && Width <= 52 && PolicyList<Policies...> &&
           !takes_seven_lanes<P, N, K, Width, Policies...> &&
           SpreadChoices<Width, Policies...>::template fit<P>(K))
struct BackendChoice<P, Lanes<N, K>, Radix<Width>, Policies...> {
  using Choices = SpreadChoices<Width, Policies...>;
  using Storage = SpreadLimbs<Modulus<P, Width, unsigned_limb_count<P>(Width)>, N, K,
                              typename Choices::Carry, interleaves<Policies...>>;
  using type = MontgomeryBackend<Storage, SpreadProduct<Storage>,
                                 SpreadReduction<Storage, typename Choices::Reduction>>;
};

/// 64-bit limbs in lanes. With fewer than four lanes per element, the defaults are the word-by-word
/// reduction and ripple carries. From four on, precomputed constants are faster, and so are
/// Kogge-Stone carries. SVE simulates the carries instead, since it moves masks to scalar registers
/// slowly.
template <class P, std::size_t N, std::size_t K, class... Policies>
  requires(N > 0 && K > 0 && N + K > 2 && K <= 8 && PolicyList<Policies...> &&
           !(std::same_as<Policies, KaratsubaReduction> || ...) &&
           !(std::same_as<Policies, SaturatingCarry> || ...))
struct BackendChoice<P, Lanes<N, K>, Radix<64>, Policies...> {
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
  using type = MontgomeryBackend<FullWordLimbs<Mod, order, Carry>, FullWordProduct<order>,
                                 FullWordReduction<Mod, order, Reduction, Carry>>;
};

template <class P, class Layout, class LimbRadix, class... Policies>
struct BackendChoice<P, SideBySide<Layout>, LimbRadix, Policies...> {
  using Host = typename BackendChoice<P, Layout, LimbRadix, Policies...>::type;
  static_assert(LendsLanes<Host>,
                "SideBySide needs a layout with lanes to lend, such as Lanes<4>; for scalar code "
                "write Lanes<1> alone");
  using type = std::conditional_t<LendsLanes<Host>, SideBySideBackend<Host>, ScalarBackend<P>>;
};

/// A policy that puts `Wrapper<Backend>` in the backend's place, to count or check its calls.
template <template <class> class Wrapper>
struct Wrapped {};

template <class P, std::size_t N, std::size_t K, class LimbRadix, template <class> class Wrapper,
          class... Policies>
struct BackendChoice<P, Lanes<N, K>, LimbRadix, Wrapped<Wrapper>, Policies...> {
  using type = Wrapper<typename BackendChoice<P, Lanes<N, K>, LimbRadix, Policies...>::type>;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
