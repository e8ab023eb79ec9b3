/// \file
/// Forwards to simd/policies.hpp.
#pragma once

#include <isosimd/simd/policies.hpp>
