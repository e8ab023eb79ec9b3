/// \file
/// The walk from a key's curve to the challenge curve.
#pragma once

#include <isosimd/curve/detail/chain_driver.hpp>
#include <isosimd/curve/detail/chain_steps.hpp>
#include <isosimd/curve/detail/packed_stack.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// The strategy for a point K of order 2^(bits + 2), in steps of degree 4.
template <Field F>
Strategy challenge_strategy(std::size_t bits) {
  return optimal_strategy(bits / 2 + 1, ChainSteps<2, F>::costs());
}

/// Takes all steps of the strategy but the last, so the kernel is <[4]K>. K becomes its image, a
/// point of order 4 from which the codomain's canonical coefficient follows. Returns the lanes in
/// which K had its full order, and did not lie above (0, 0).
template <Field F>
ISOSIMD_NOINLINE typename F::Mask walk_to_challenge_curve(Point<F>& generator, const F& a,
                                                          const Strategy& strategy) {
  using Steps = ChainSteps<2, F>;
  const Curve<F> domain = unit_curve(a);
  PackedCurve<Pair<F>> curve = packed(domain, CurveShape::unit);
  Pair<F> point = packed(generator);
  PackedStack<F> waiting(strategy.depth());
  typename Steps::template Isogeny<> isogeny;
  typename F::Mask valid;

  auto walk = tree_walk_of(strategy);
  drive_chain(
      walk, strategy.steps() - 1, point, waiting,
      [&](StepRange, StepRange late) { Steps::multiply(point, curve, late.size()); },
      [&](std::size_t step) {
        if (step == 0) {
          point.unpack(generator.x, generator.z);
          valid = Steps::suits_first_step(generator, domain, 2);
        }
        isogeny.generate(point, curve);
        waiting.map(isogeny);
      });
  point.unpack(generator.x, generator.z);
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
