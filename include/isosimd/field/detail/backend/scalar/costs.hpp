/// \file
/// The costs of the scalar backend. `./dev bench velu` measures the rows.
#pragma once

#include <isosimd/field/detail/backend/costs.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

// clang-format off
inline constexpr VeluRow scalar_velu_rows[]{
    {"scalar", 1, {57, 582}},               // measured: AMD EPYC, 4 lanes
};
// clang-format on

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
