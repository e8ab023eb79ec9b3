/// \file
/// The intrinsics, on the targets whose instructions the library does not write out itself.
#pragma once

#include <isosimd/detail/core/config.hpp>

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
