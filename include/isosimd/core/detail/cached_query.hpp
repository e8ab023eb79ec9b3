/// \file
/// A cache for facts about the processor that are slow to query.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <atomic>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The result of Ask(), cached. There is no lock, so threads that race each call Ask(): a child
/// that was forked while a lock was held would wait for it for ever.
template <bool (*Ask)()>
bool cached_query() noexcept {
  static constinit std::atomic<int> answer = -1;
  if (answer.load(std::memory_order_relaxed) < 0) answer = Ask() ? 1 : 0;
  return answer.load(std::memory_order_relaxed) != 0;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
