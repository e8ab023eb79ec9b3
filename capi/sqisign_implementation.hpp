// The interface between the C functions for SQIsign and the code that is compiled for each target.
// The C functions check all pointers before they call it.
#pragma once

#include "implementation.hpp"

namespace capi {

/// A `Batcher`, which any number of threads may call at once.
class SharedVerifier {
 public:
  [[nodiscard]] virtual int verify(const isosimd_signed_message& item) = 0;

  SharedVerifier() = default;
  SharedVerifier(const SharedVerifier&) = delete;
  SharedVerifier& operator=(const SharedVerifier&) = delete;
  virtual ~SharedVerifier() = default;
};

/// SQIsign for one level and one target.
struct SqisignImplementation {
  std::size_t public_key_size;
  std::size_t signature_size;
  std::size_t lanes;
  std::size_t smallest_group;

  bool (*self_test)();
  int (*check_public_key)(Input key);
  int (*check_signature)(Input signature);
  int (*verify)(const isosimd_signed_message& item);
  /// Reads all of its inputs before it writes.
  void (*verify_batch)(std::span<int> statuses, std::span<const isosimd_signed_message> items,
                       unsigned threads);
  std::unique_ptr<SharedVerifier> (*shared_verifier)(unsigned threads);
};

inline constexpr int all_levels[]{1, 3, 5};

/// As `Target`, for a level.
using SqisignTarget = const SqisignImplementation*(int level);

}  // namespace capi

extern "C" capi::SqisignTarget capi_sqisign_portable, capi_sqisign_avx2, capi_sqisign_avx512f,
    capi_sqisign_avx512ifma, capi_sqisign_sve512;
