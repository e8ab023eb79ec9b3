/// \file
/// Forwards to the macros `ISOSIMD_TARGET` and `ISOSIMD_TARGET_NAME`, which name the compile
/// target.
#pragma once

#include <isosimd/detail/core/config.hpp>
