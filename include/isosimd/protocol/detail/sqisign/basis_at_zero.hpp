/// \file
/// How a level of SQIsign describes its fixed basis of the curve y^2 = x^3 + x.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// Which of the points S, R + S and R - S is the second point of the basis. The first is R.
enum class SecondPoint : std::uint8_t {
  as_is,              ///< S
  chosen_difference,  ///< the one of R + S and R - S that `chosen_difference` gives
  other_difference,   ///< the one that it does not give
};

/// R and S are the points at x = 1 + first * i and x = 1 + second * i, times the odd part of p + 1.
struct BasisAtZero {
  int first;
  int second;
  SecondPoint second_point;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
