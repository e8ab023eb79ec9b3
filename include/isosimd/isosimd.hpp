/// \file
/// The whole library.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/simd/shake.hpp>
