/// \file
/// Includes the AVX-512 and IFMA intrinsics without their warnings. That works only if this is the
/// first include of <immintrin.h>, so it must come before xsimd.
#pragma once

#include <isosimd/core/detail/config.hpp>

#if defined(__AVX512F__) || defined(__AVXIFMA__)
// The AVX-512 header of g++ 12 warns about itself wherever it is inlined (GCC bug 105593).
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif
