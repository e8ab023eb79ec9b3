/// \file
/// The precondition of every function that prices a strategy.
#pragma once

#include <isosimd/core/detail/fail.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

constexpr void require_costs_for(std::size_t steps, std::size_t entries) {
  if (entries != steps) fail("a strategy needs one entry of costs for each step");
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
