/// \file
/// Relative costs that size the baby and giant steps.
/// `./dev bench velu --write=FILE` sets them.
#pragma once

#include <isosimd/detail/core/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// In hundredths of the time per multiplication when every lane is busy.
struct VeluCosts {
  int further_product;  ///< one more term in a sum of products
  int point_step;       ///< a differential addition
};

inline constexpr VeluCosts batch_velu_costs{.further_product = 58, .point_step = 571};
inline constexpr VeluCosts side_by_side_velu_costs{.further_product = 56, .point_step = 1072};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
