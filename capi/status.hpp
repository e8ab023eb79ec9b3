// The library's errors as the statuses of isosimd.h.
#pragma once

#include <isosimd/core/result.hpp>

#include "isosimd.h"

namespace capi {

constexpr int status_of(isosimd::Error error) {
  // One status covers every curve that no action reaches.
  if (error == isosimd::Error::wrong_family) return ISOSIMD_NOT_SUPERSINGULAR;
  return ISOSIMD_WRONG_LENGTH + static_cast<int>(error);
}
static_assert(status_of(isosimd::Error::random_source_failed) == ISOSIMD_RANDOM_SOURCE_FAILED);
static_assert(status_of(isosimd::Error::norm_too_large) == ISOSIMD_NORM_TOO_LARGE);

template <class Value>
int status_of(const isosimd::Result<Value>& result) {
  return result ? ISOSIMD_OK : status_of(result.error());
}

}  // namespace capi
