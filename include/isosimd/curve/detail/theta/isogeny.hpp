/// \file
/// Whole isogenies between products: a chain, with its passengers, its last steps and its
/// splitting.
#pragma once

#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/detail/theta/chain.hpp>
#include <isosimd/curve/detail/theta/last_steps.hpp>
#include <isosimd/curve/detail/theta/passengers.hpp>
#include <isosimd/curve/detail/theta/splitting.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail::theta {

/// The chain of `first_factor`, in memory that is not wiped.
template <Field F>
ISOSIMD_NOINLINE Masked<F> run_to_first_factor(const CurveProduct<F>& domain,
                                               const ProductGenerators<F>& generators,
                                               const Strategy& strategy) {
  using PublicChain = Chain<F, PublicAllocator>;
  std::vector<PublicChain, PublicAllocator<PublicChain>> room;
  PublicChain& chain = room.emplace_back(strategy);
  chain.glue(domain, generators);
  chain.take_steps({}, false);
  const Masked<F> first = first_factor_of(chain.dual_null());
  return masked(first.value, first.valid & chain.valid());
}

/// The chain of `product_isogeny`. If `takes_roots`, two steps follow those of the strategy.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask run_with_passengers(
    CurveProduct<F>& curves, const ProductGenerators<F>& generators, const Strategy& strategy,
    bool takes_roots, std::span<ProductPoint<F>> points,
    std::span<const ProductPoint<F>> differences) {
  Workspace<Chain<F, WipingAllocator>> chain(strategy);
  SecretVector<ThetaPoint<F>> images(points.size());

  chain->glue(curves, generators);
  const ThetaPoint<F> divisor = reciprocal(chain->glued_generator());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const ProductPoint<F>* difference = i < differences.size() ? &differences[i] : nullptr;
    glue_passenger(images[i], chain->gluing(), points[i], difference,
                   {curves, generators[0], divisor});
  }

  chain->take_steps(images, takes_roots);
  ThetaPoint<F> dual_null = chain->dual_null();
  auto valid = chain->valid();
  if (takes_roots) {
    valid = valid & Workspace<LastSteps<F>>()->run(dual_null, chain->generator_images(), images);
  }

  const Workspace<Splitting<F>> splitting(dual_null);
  curves = splitting->curves();
  for (std::size_t i = 0; i < points.size(); ++i) {
    valid = valid & splitting->split(points[i], images[i]);
  }
  return valid & splitting->is_valid();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::theta
