// SIKE on the target's default fields, compiled once for the tests and the benchmarks.
#pragma once

#include <isosimd/protocol/sike.hpp>

/// With `extern` before it, a declaration.
#define ISOSIMD_SIKE_INSTANCE(Params, Variant)  \
  template class isosimd::detail::sike::Engine< \
      isosimd::Params, isosimd::Variant,        \
      isosimd::insecure::Sike<isosimd::Params, isosimd::Variant>::Field>

extern ISOSIMD_SIKE_INSTANCE(SikeP434, HighThroughput);
extern ISOSIMD_SIKE_INSTANCE(SikeP434, LowLatency);
extern ISOSIMD_SIKE_INSTANCE(SikeP503, HighThroughput);
extern ISOSIMD_SIKE_INSTANCE(SikeP503, LowLatency);
extern ISOSIMD_SIKE_INSTANCE(SikeP610, HighThroughput);
extern ISOSIMD_SIKE_INSTANCE(SikeP610, LowLatency);
extern ISOSIMD_SIKE_INSTANCE(SikeP751, HighThroughput);
extern ISOSIMD_SIKE_INSTANCE(SikeP751, LowLatency);
