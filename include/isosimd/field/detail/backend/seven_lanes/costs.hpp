/// \file
/// The costs of the seven-lane backend. `./dev bench velu` measures the rows.
#pragma once

#include <isosimd/field/detail/backend/costs.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

// clang-format off
inline constexpr VeluRow seven_lane_velu_rows[]{
    {"seven lanes", 1, {48, 612}},          // measured: AMD Zen 5, 8 lanes
};
// clang-format on

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
