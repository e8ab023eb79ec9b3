/// \file
/// Keeps `pthread_cancel` out of the library's calls.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <pthread.h>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Defers a cancellation to the caller's own next cancellation point. It would unwind the stack,
/// and that aborts the process at a `noexcept` function or a `catch (...)`.
class Uncancellable {
 public:
  Uncancellable() noexcept { ::pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state_); }
  Uncancellable(const Uncancellable&) = delete;
  Uncancellable& operator=(const Uncancellable&) = delete;
  ~Uncancellable() { ::pthread_setcancelstate(state_, &state_); }

 private:
  int state_ = PTHREAD_CANCEL_ENABLE;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
