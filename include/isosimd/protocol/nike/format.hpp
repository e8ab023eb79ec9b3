/// \file
/// The wire formats of a curve's coefficient.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET {

/// How the coefficient A of a CSIDH or CTIDH curve is written, as a little-endian integer.
enum class Format : std::uint8_t {
  montgomery,  ///< A * 2^(8 * bytes) modulo p, as highctidh and CIRCL have it
  plain,       ///< A itself
};

}  // namespace isosimd::inline ISOSIMD_TARGET
