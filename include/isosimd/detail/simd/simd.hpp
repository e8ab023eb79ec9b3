/// \file
/// Vectors and their operations on the compile target. generic/ states each operation, and has it
/// for any lanes on any processor. An instruction set's folder overloads it for its own registers.
#pragma once

#include <isosimd/detail/simd/environment.hpp>
#include <isosimd/detail/simd/generic/lanes.hpp>
#include <isosimd/detail/simd/generic/moves.hpp>
#include <isosimd/detail/simd/generic/multiply.hpp>
#include <isosimd/detail/simd/generic/transpose.hpp>

#if defined(__x86_64__)
#include <isosimd/detail/simd/x86/moves.hpp>
#include <isosimd/detail/simd/x86/multiply.hpp>
#include <isosimd/detail/simd/x86/multiply_52.hpp>
#elif defined(__aarch64__)
#include <isosimd/detail/simd/neon/multiply.hpp>
#include <isosimd/detail/simd/sve/moves.hpp>
#include <isosimd/detail/simd/sve/multiply.hpp>
#endif
