/// \file
/// The kernels of one element per lane that only a policy asks for.
#pragma once

#include <isosimd/detail/kernel/choice.hpp>
#include <isosimd/detail/kernel/policies/karatsuba_lanes.hpp>
#include <isosimd/detail/kernel/policies/karatsuba_scalar.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P, std::size_t N, int Width>
  requires(N > 0 && narrow_radix_fits<P>(Width))
struct KernelChoice<P, Lanes<N>, Radix<Width>, PrecomputedReduction> {
  using Parts = NarrowParts<P, N, Width>;
  using type = typename Parts::template With<Folding<typename Parts::Mod, typename Parts::Product>>;
};

/// Where a limb's multiplier has to be computed, 32-bit lanes offer only precomputed constants.
template <class P, std::size_t N, int Width>
  requires(N > 0 &&
           ((narrow_radix_fits<P>(Width) && low_ones<P> >= Width) || ifma_radix_fits<P>(Width)))
struct KernelChoice<P, Lanes<N>, Radix<Width>, WordByWordReduction> {
  using type = FastestKernel<UnpairedParts<P, N, Width>>;
};

template <class P, class... Policies>
  requires(PolicyList<Policies...> && reduces_by<KaratsubaReduction, Policies...> &&
           ScalarKaratsuba<P>::fits)
struct KernelChoice<P, Lanes<1>, Radix<64>, Policies...> {
  using type = ScalarKernel<P, ScalarKaratsuba<P>>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && narrow_radix_fits<P>(Width) &&
           LaneKaratsubaReduction<P, N, Width, narrow_limb_count<P>(Width)>::fits)
struct KernelChoice<P, Lanes<N>, Radix<Width>, KaratsubaReduction> {
  using Parts = NarrowParts<P, N, Width>;
  using type =
      typename Parts::template With<LaneKaratsubaReduction<P, N, Width, Parts::Mod::count>>;
};

template <class P, std::size_t N, int Width>
  requires(N > 0 && ifma_radix_fits<P>(Width) &&
           LaneKaratsubaReduction<P, N, Width, unsigned_limb_count<P>(Width)>::fits)
struct KernelChoice<P, Lanes<N>, Radix<Width>, KaratsubaReduction> {
  using Parts = IfmaParts<P, N, Width>;
  using type =
      typename Parts::template With<LaneKaratsubaReduction<P, N, Width, Parts::Mod::count>>;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
