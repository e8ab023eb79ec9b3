/// \file
/// Remembers the bases of recent keys, which saves about 3% of a verification.
#pragma once

#include <isosimd/protocol/detail/sqisign/encoding.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// A table that all threads share. Each key has one place in it, and replaces what was there. No
/// call ever waits: an entry that another thread is using counts as a miss. So a forked child can
/// use the table too.
template <class Params>
class KeyCache {
  using Encoded = Encoding<Params>;

 public:
  /// x(P), x(Q) and x(P - Q).
  using Value = std::array<std::array<std::uint8_t, Encoded::coefficient_size>, 3>;

  /// Copies the basis of `key`, which must be well formed. Returns whether it was there.
  bool find(ByteSpan key, Value& basis) {
    bool found = false;
    if_free(key, [&](const Entry& entry) {
      found = entry.is_filled && std::ranges::equal(entry.key, key);
      if (found) basis = entry.basis;
    });
    return found;
  }

  void store(ByteSpan key, const Value& basis) {
    if_free(key, [&](Entry& entry) {
      std::ranges::copy(key, entry.key.begin());
      entry.basis = basis;
      entry.is_filled = true;
    });
  }

 private:
  struct Entry {
    std::atomic<bool> is_in_use = false;
    bool is_filled = false;
    std::array<std::uint8_t, Encoded::key_size> key{};
    Value basis{};
  };

  /// The first byte of an honest key is uniform, so it serves as the hash.
  template <class Use>
  void if_free(ByteSpan key, Use use) {
    Entry& entry = entries_[key[0] % entries_.size()];
    if (entry.is_in_use.exchange(true, std::memory_order_acquire)) return;
    use(entry);
    entry.is_in_use.store(false, std::memory_order_release);
  }

  std::array<Entry, 64> entries_{};
};

template <class Params>
inline constinit KeyCache<Params> key_cache;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
