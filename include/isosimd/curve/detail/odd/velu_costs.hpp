/// \file
/// Looks up a field's costs in its backend. They size the baby and giant steps, and order the
/// multiplications of a round. No key or result depends on them.
#pragma once

#include <isosimd/field/detail/backend/costs.hpp>
#include <isosimd/field/packed.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For a backend without a measured row. The tool `key_space` searches with these on any CPU.
inline constexpr VeluCosts batch_velu_costs{.further_product = 58, .point_step = 571};

/// The products of F that run at once, which selects the row of its backend's costs.
template <class F>
inline constexpr std::size_t family_ways = F::ways == 1 ? 1 : 2 * pairs_at_once<F>;

template <class F>
constexpr VeluCosts velu_costs_of() {
  constexpr std::size_t pairs = pairs_at_once<F>;
  constexpr int typical_step = batch_velu_costs.point_step * int{pairs};
  if constexpr (HasBase<F>) {
    // In Fp2, each further product of a sum is priced as a whole multiplication.
    return {100, typical_step, pairs};
  } else {
    for (const auto& [family, ways, costs] : BackendOf<F>::costs.velu) {
      if (ways == family_ways<F>) return {costs.further_product, costs.point_step, pairs};
    }
    return {batch_velu_costs.further_product, typical_step, pairs};
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
