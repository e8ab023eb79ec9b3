/// \file
/// Forwards to simd/mask.hpp.
#pragma once

#include <isosimd/simd/mask.hpp>
