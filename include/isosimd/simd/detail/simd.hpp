/// \file
/// Vectors and their operations on the compile target; read vector.hpp first. The files of this
/// folder define each operation for any number of lanes on any processor. x86/, neon/ and sve/
/// overload it where their instruction set does better than xsimd or the compiler.
#pragma once

#include <isosimd/simd/detail/environment.hpp>
#include <isosimd/simd/detail/lanes.hpp>
#include <isosimd/simd/detail/moves.hpp>
#include <isosimd/simd/detail/multiply.hpp>
#include <isosimd/simd/detail/signs.hpp>
#include <isosimd/simd/detail/transpose.hpp>

#if defined(__x86_64__)
#include <isosimd/simd/detail/x86/moves.hpp>
#include <isosimd/simd/detail/x86/multiply.hpp>
#include <isosimd/simd/detail/x86/multiply_52.hpp>
#include <isosimd/simd/detail/x86/signs.hpp>
#elif defined(__aarch64__)
#include <isosimd/simd/detail/neon/multiply.hpp>
#include <isosimd/simd/detail/sve/moves.hpp>
#include <isosimd/simd/detail/sve/multiply.hpp>
#endif
