/// \file
/// Throwing when memory is short, and passing an exception between threads or stacks.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/fail.hpp>
#include <isosimd/core/detail/indexed_work.hpp>
#include <isosimd/core/detail/system.hpp>

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <new>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Has the C++ runtime's thread-local data allocated now, or returns false if there is no memory
/// for it. Afterwards this thread can always throw `std::bad_alloc`, since the runtime reserves
/// memory for the exception object.
[[nodiscard]] inline bool prepare_to_throw() noexcept {
  if (!first_throw_may_allocate()) return true;
  // Allocate and free the blocks that glibc will need: the data has 32 bytes in libstdc++ and 16 in
  // libc++, and the thread's table of modules may have to grow. glibc keeps small freed blocks in
  // this thread's own cache, where no other thread can take them.
  void* const volatile blocks[]{std::malloc(4096), std::malloc(32), std::malloc(16)};
  bool found = true;
  for (void* const block : blocks) {
    found = found && block != nullptr;
    std::free(block);
  }
  if (found) asm volatile("" : : "r"(std::uncaught_exceptions()));
  return found;
}

/// Throws `std::bad_alloc`, or aborts in a build without exceptions, as `operator new` does.
[[noreturn]] inline void throw_out_of_memory() {
#ifdef __cpp_exceptions
  throw std::bad_alloc();
#else
  fail("memory ran out.");
#endif
}

/// Calls body(), and returns false if it threw `std::bad_alloc`.
template <class Body>
bool finds_memory(Body body) {
#ifdef __cpp_exceptions
  try {
    body();
  } catch (const std::bad_alloc&) {
    return false;
  }
#else
  body();
#endif
  return true;
}

/// Stores the first exception that is thrown on another thread or stack, for the caller to rethrow.
class FirstException {
 public:
  void catch_from(IndexedWork work, std::size_t index) noexcept {
#ifdef __cpp_exceptions
    try {
      work(index);
    } catch (...) {
      if (!caught_.exchange(true)) exception_ = std::current_exception();
    }
#else
    work(index);
#endif
  }

  [[nodiscard]] bool caught() const noexcept { return caught_.load(std::memory_order_relaxed); }

  /// Call it once the work has ended.
  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  std::atomic<bool> caught_ = false;
  std::exception_ptr exception_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
