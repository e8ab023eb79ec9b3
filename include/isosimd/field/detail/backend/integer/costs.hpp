/// \file
/// The costs of integer limbs with one element per lane. `./dev bench velu` measures the rows.
#pragma once

#include <isosimd/field/detail/backend/costs.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

// clang-format off
inline constexpr VeluRow int32_velu_rows[]{
    {"32-bit multiplier", 1, {66, 586}},    // measured: AMD EPYC, 4 lanes
    {"32-bit multiplier", 4, {68, 1184}},   // measured: AMD EPYC, 4 lanes
};

inline constexpr VeluRow ifma_velu_rows[]{
    {"IFMA", 1, {44, 627}},                 // measured: Intel Emerald Rapids, 8 lanes
    {"IFMA", 4, {40, 1271}},                // measured: AMD Zen 5, 8 lanes
    {"IFMA", 8, {124, 2374}},               // measured: Intel Emerald Rapids, 8 lanes
};

inline constexpr VeluRow paired_ifma_velu_rows[]{
    {"paired IFMA", 1, {56, 605}},          // measured: AMD Zen 5, 8 lanes
    {"paired IFMA", 4, {57, 1181}},         // measured: AMD Zen 5, 8 lanes
};
// clang-format on

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
