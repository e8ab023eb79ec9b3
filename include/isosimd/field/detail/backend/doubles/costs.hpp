/// \file
/// The costs of limbs in doubles. `./dev bench velu` measures the rows.
#pragma once

#include <isosimd/field/detail/backend/costs.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

// clang-format off
inline constexpr VeluRow doubles_velu_rows[]{
    {"doubles", 1, {52, 568}},              // measured: AMD EPYC, 4 lanes
    {"doubles", 4, {52, 1209}},             // measured: AMD EPYC, 4 lanes
};
// clang-format on

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
