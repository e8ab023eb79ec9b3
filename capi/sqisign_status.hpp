// SQIsign's verdicts as the statuses of isosimd.h.
#pragma once

#include <isosimd/protocol/sqisign/verdict.hpp>

#include "isosimd.h"

namespace capi {

/// The statuses are in the order of the verdicts.
inline constexpr int verdict_offset = ISOSIMD_SQISIGN_KEY_WRONG_LENGTH - 1;

constexpr int status_of(isosimd::Verdict verdict) {
  return verdict == isosimd::Verdict::valid ? ISOSIMD_OK
                                            : verdict_offset + static_cast<int>(verdict);
}
static_assert(status_of(isosimd::Verdict::key_wrong_length) == ISOSIMD_SQISIGN_KEY_WRONG_LENGTH);
static_assert(status_of(isosimd::Verdict::signature_wrong_length) ==
              ISOSIMD_SQISIGN_SIGNATURE_WRONG_LENGTH);
static_assert(status_of(isosimd::Verdict::no_basis) == ISOSIMD_SQISIGN_NO_BASIS);
static_assert(status_of(isosimd::Verdict::hash_mismatch) == ISOSIMD_SQISIGN_HASH_MISMATCH);

}  // namespace capi
