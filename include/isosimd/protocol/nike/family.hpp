/// \file
/// The families of curves on which CSIDH and CTIDH can act.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET {

/// If 8 divides p + 1, the supersingular curves y^2 = x^3 + A x^2 + x fall into three families.
/// Otherwise all of them lie on the floor. An isogeny of odd degree keeps a curve in its family, so
/// the keys of a parameter set are the family of its `base_coefficient`.
enum class CurveFamily : std::uint8_t {
  floor,           ///< Just one of A + 2 and A - 2 is a square, as for A = 0.
  surface,         ///< Both are squares, as for A = 6.
  surface_twists,  ///< Neither is a square, as for A = -6.
};

}  // namespace isosimd::inline ISOSIMD_TARGET
