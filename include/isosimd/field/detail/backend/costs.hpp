/// \file
/// The form in which a backend states its costs. They choose between equivalent ways to compute, so
/// no key or result depends on them. Each family's figures are in the costs.hpp of its folder.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The costs that plan an isogeny of odd degree. One multiplication costs 100 for each way of a
/// packed value, when every way is busy.
struct VeluCosts {
  int further_product;    ///< one more term in a sum of products
  int point_step;         ///< a differential addition, for all the points of a packed value
  std::size_t pairs = 1;  ///< the points of a packed value: see `pairs_at_once`
};

/// One measurement, as `./dev bench velu` prints it. It is the mean over the CTIDH primes that use
/// the family by default.
struct VeluRow {
  std::string_view family;
  std::size_t ways;  ///< the products that run at once: 1, or the ways of a full packed value
  VeluCosts costs;
};

/// A backend that has not been measured states `Costs{}`, and gets typical figures.
struct Costs {
  std::span<const VeluRow> velu{};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
