/// \file
/// Forwards to simd/layout.hpp.
#pragma once

#include <isosimd/simd/layout.hpp>
