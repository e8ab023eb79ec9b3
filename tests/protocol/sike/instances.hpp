// SIKE on the target's default fields, compiled once for the tests and the benchmarks.
#pragma once

#include <isosimd/protocol/sike.hpp>

#define ISOSIMD_SIKE_INSTANCE(Params, Variant) \
  template struct isosimd::Compiled<isosimd::insecure::Sike<isosimd::Params, isosimd::Variant>>

/// The variants of one set, which share their backends. `prefix` is `extern` or nothing.
#define ISOSIMD_SIKE_INSTANCES(prefix, Params)          \
  ISOSIMD_MULTI_CORE_INSTANCES(prefix, Params)          \
  prefix ISOSIMD_SIKE_INSTANCE(Params, HighThroughput); \
  prefix ISOSIMD_SIKE_INSTANCE(Params, LowLatency)

#ifdef ISOSIMD_TEST_BRIEF
#define ISOSIMD_MULTI_CORE_INSTANCES(prefix, Params)
#else
#define ISOSIMD_MULTI_CORE_INSTANCES(prefix, Params)  \
  prefix ISOSIMD_SIKE_INSTANCE(Params, MultiCore<2>); \
  prefix ISOSIMD_SIKE_INSTANCE(Params, MultiCore<3>); \
  prefix ISOSIMD_SIKE_INSTANCE(Params, MultiCore<4>);
#endif

ISOSIMD_SIKE_INSTANCES(extern, SikeP434);
ISOSIMD_SIKE_INSTANCES(extern, SikeP503);
ISOSIMD_SIKE_INSTANCES(extern, SikeP610);
ISOSIMD_SIKE_INSTANCES(extern, SikeP751);
