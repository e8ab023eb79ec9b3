/// \file
/// Relative costs of each family of kernels. They size the baby and giant steps, and order the
/// multiplications of a round. No key or result depends on them.
#pragma once

#include <isosimd/field/fp.hpp>

#include <cstddef>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// In hundredths of the time per multiplication when every lane is busy.
struct VeluCosts {
  int further_product;  ///< one more term in a sum of products
  int point_step;       ///< a differential addition
};

struct KernelFamily {
  std::string_view name;
  std::size_t ways;  ///< 4 for `SideBySide`
  VeluCosts costs;
};

/// Means over the CTIDH primes whose default the family is. `./dev bench velu --write=FILE` sets
/// the rows that this CPU runs, and `./dev bench model velu` prints those of IFMA.
// clang-format off
inline constexpr KernelFamily kernel_families[]{
    {"scalar", 1, {57, 577}},               // measured: AMD EPYC, 4 lanes
    {"doubles", 1, {52, 587}},              // measured: AMD EPYC, 4 lanes
    {"doubles", 4, {52, 1152}},             // measured: AMD EPYC, 4 lanes
    {"32-bit multiplier", 1, {66, 582}},    // measured: AMD EPYC, 4 lanes
    {"32-bit multiplier", 4, {65, 1155}},   // measured: AMD EPYC, 4 lanes
    {"IFMA", 1, {40, 543}},                 // modelled: llvm-mca, sapphirerapids
    {"IFMA", 4, {38, 971}},                 // modelled: llvm-mca, sapphirerapids
    {"paired IFMA", 1, {54, 588}},          // modelled: llvm-mca, sapphirerapids
    {"paired IFMA", 4, {58, 1214}},         // modelled: llvm-mca, sapphirerapids
    {"seven lanes", 1, {49, 507}},          // modelled: llvm-mca, sapphirerapids
    {"spread", 4, {56, 1072}},              // assumed: as for any other field
};
// clang-format on

/// For any other field. The tool `key_space` searches with the first, whatever it runs on.
inline constexpr VeluCosts batch_velu_costs{.further_product = 58, .point_step = 571};
inline constexpr VeluCosts side_by_side_velu_costs{.further_product = 56, .point_step = 1072};

/// The name of a field's family, or nothing.
template <class F>
inline constexpr std::string_view family_of{};

template <class P, std::size_t N, int Width, class... Policies>
inline constexpr std::string_view family_of<Fp<P, Lanes<N>, FloatRadix<Width>, Policies...>> =
    "doubles";

template <class P, std::size_t N, std::size_t K, int Width, class... Policies>
inline constexpr std::string_view family_of<Fp<P, Lanes<N, K>, Radix<Width>, Policies...>> = [] {
  if (Width == 64) return N * K == 1 ? "scalar" : "full words";
  if (K > 1) return takes_seven_lanes<P, N, K, Width, Policies...> ? "seven lanes" : "spread";
  if (Width <= 30) return "32-bit multiplier";
  return pairs_products<P>(Width) ? "paired IFMA" : "IFMA";
}();

template <class P, class Layout, class LimbRadix, class... Policies>
inline constexpr std::string_view family_of<Fp<P, SideBySide<Layout>, LimbRadix, Policies...>> =
    family_of<Fp<P, Layout, LimbRadix, Policies...>>;

constexpr VeluCosts velu_costs_of(std::string_view name, std::size_t ways) {
  for (const KernelFamily& family : kernel_families) {
    if (family.name == name && family.ways == ways) return family.costs;
  }
  return ways >= 4 ? side_by_side_velu_costs : batch_velu_costs;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
