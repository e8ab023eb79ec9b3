/// \file
/// Which kernel serves a prime, a layout and a radix.
#pragma once

#include <cstddef>
#include <isosimd/field/kernel/float_kernel.hpp>
#include <isosimd/field/kernel/full_word_kernel.hpp>
#include <isosimd/field/kernel/ifma_kernel.hpp>
#include <isosimd/field/kernel/integer_kernel.hpp>
#include <isosimd/field/kernel/interface.hpp>
#include <isosimd/field/kernel/packed_kernel.hpp>
#include <isosimd/field/kernel/scalar_kernel.hpp>
#include <isosimd/field/kernel/side_by_side.hpp>
#include <isosimd/field/layout.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Specialised, with a member `type`, for each family of layouts.
template <class P, class Layout, class LimbRadix, class... Policies>
struct KernelChoice {
  static_assert(sizeof(P) == 0,
                "no kernel has this layout, radix and policies: limbs must be narrow enough for "
                "this prime's columns to fit, and each policy must suit the layout and the prime, "
                "as docs/fields.md and docs/kernels-arm.md list");
  using type = ScalarKernel<P>;  // Keeps further errors away.
};

template <class P, class... Policies>
  requires(PolicyList<Policies...> &&
           ScalarReduction<P, ReductionAmong<WordByWordReduction, Policies...>>::fits)
struct KernelChoice<P, Lanes<1>, Radix<64>, Policies...> {
  using type = ScalarKernel<P, ReductionAmong<WordByWordReduction, Policies...>>;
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
  using Reduction = std::conditional_t<(K < 4), WordByWordReduction, PrecomputedReduction>;
  using Carry =
      std::conditional_t<(K < 4), RippleCarry,
                         std::conditional_t<(sve_lanes > 0), PopcountCarry, KoggeStoneCarry>>;
  using type = FullWordKernel<P, order, ReductionAmong<Reduction, Policies...>,
                              CarryAmong<Carry, Policies...>>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && float_radix_fits<P>(Width))
struct KernelChoice<P, Lanes<N>, FloatRadix<Width>> {
  using type = FloatKernel<P, N, Width>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && integer_radix_fits<P>(Width))
struct KernelChoice<P, Lanes<N>, Radix<Width>> {
  using type = IntegerKernel<P, N, Width>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && ifma_radix_fits<P>(Width))
struct KernelChoice<P, Lanes<N>, Radix<Width>> {
  using type = IfmaKernel<P, N, Width>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && integer_radix_fits<P>(Width))
struct KernelChoice<P, Lanes<N>, Radix<Width>, PrecomputedReduction> {
  static constexpr int count = integer_limb_count<P>(Width);
  using type = IntegerKernel<P, N, Width, count, IntegerReduction<P, N, Width, count>>;
};

/// Where a limb's multiplier has to be computed, 32-bit lanes offer only precomputed constants.
template <class P, std::size_t N, int Width>
  requires(N > 0 &&
           ((integer_radix_fits<P>(Width) && has_zero_limb<P>(Width)) || ifma_radix_fits<P>(Width)))
struct KernelChoice<P, Lanes<N>, Radix<Width>, WordByWordReduction>
    : KernelChoice<P, Lanes<N>, Radix<Width>> {};

template <class P, std::size_t N, int Width>
  requires(N > 0 && integer_radix_fits<P>(Width) &&
           LaneKaratsubaReduction<P, N, Width, integer_limb_count<P>(Width)>::fits)
struct KernelChoice<P, Lanes<N>, Radix<Width>, KaratsubaReduction> {
  static constexpr int count = integer_limb_count<P>(Width);
  using type = IntegerKernel<P, N, Width, count, LaneKaratsubaReduction<P, N, Width, count>>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && ifma_radix_fits<P>(Width) &&
           LaneKaratsubaReduction<P, N, Width, unsigned_limb_count<P>(Width)>::fits)
struct KernelChoice<P, Lanes<N>, Radix<Width>, KaratsubaReduction> {
  using type = IfmaKernel<P, N, Width, unsigned_limb_count<P>(Width), true>;
};

template <class P, std::size_t N, std::size_t K, int Width, class... Policies>
  requires(N > 0 && Width <= 52 && PolicyList<Policies...> &&
           packed_radix_fits<P, Width, Policies...>(K))
struct KernelChoice<P, Lanes<N, K>, Radix<Width>, Policies...> {
  using Choices = PackedChoices<Width, Policies...>;
  using type = PackedKernel<P, N, K, Width, typename Choices::Reduction, typename Choices::Carry,
                            interleaves<Policies...>>;
};

template <class P, class Layout, class LimbRadix, class... Policies>
struct KernelChoice<P, SideBySide<Layout>, LimbRadix, Policies...> {
  using type = SideBySideKernel<typename KernelChoice<P, Layout, LimbRadix, Policies...>::type>;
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
