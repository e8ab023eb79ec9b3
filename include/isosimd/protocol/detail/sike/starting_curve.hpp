/// \file
/// The curve from which SIKE starts, and the form in which a parameter set gives a basis on it.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <array>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// x(P), x(Q) and x(P - Q) in hexadecimal, each as its real part and then its imaginary part.
using BasisText = std::array<std::string_view, 6>;

/// The a of the starting curve y^2 = x^3 + a x^2 + x.
inline constexpr unsigned starting_coefficient = 6;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
