// What the dispatcher asks of the shared object of one target. Sizes are checked before it is
// called.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace capi {

using Input = std::span<const std::uint8_t>;
using Output = std::span<std::uint8_t>;

/// CTIDH for one parameter set. The functions return a status of isosimd.h. They read all of their
/// inputs before they write.
struct Backend {
  std::size_t secret_key_size;
  std::size_t public_key_size;
  bool (*self_test)();
  int (*generate)(Output secret_key);
  int (*public_key)(Output public_key, Input secret_key);
  int (*derive_batch)(std::span<int> statuses, Output shared, Input secret_keys, Input public_keys,
                      unsigned threads);
};

/// The name below. Its number rises when the table changes, so that a stale backend is not used.
inline constexpr const char* backend_symbol = "isosimd_backend_2";

}  // namespace capi

/// The one symbol that a target's shared object exports. Null for a set that was not built.
extern "C" __attribute__((visibility("default"))) const capi::Backend* isosimd_backend_2(int set);
