// What the C library asks of Linux, beyond the calls of isosimd/core/detail/system.hpp. Their
// headers define too many macros to be included there.
#pragma once

#ifdef __linux__
#include <sys/auxv.h>
#include <sys/prctl.h>
#endif

#include "implementation.hpp"

namespace capi {

/// The 16 random bytes that Linux gives each program. Other systems' generators do not fail.
inline Input randomness_from_start() {
#ifdef __linux__
  if (const unsigned long address = ::getauxval(AT_RANDOM))
    return {reinterpret_cast<const std::uint8_t*>(address), 16};
#endif
  return {};
}

#if defined(__linux__) && defined(__aarch64__)
/// The length of this thread's SVE vectors in bytes, or 0 without SVE.
inline int sve_vector_bytes() {
  const int answer = ::prctl(PR_SVE_GET_VL, 0, 0, 0, 0);
  return answer >= 0 ? answer & PR_SVE_VL_LEN_MASK : 0;
}
#endif

}  // namespace capi
