/// \file
/// What the library needs of an operating system. Each system_*.hpp holds all of one system's
/// calls, throws nothing, and defines:
///
/// - `fill_with_entropy(bytes)`, which returns whether the system's generator filled them;
/// - `map_pages(size)`, which returns null if there is no memory, and `unmap_pages(pages, size)`;
/// - `MappedStack`, and `StackInUse`, which tells the system that this thread has switched to one;
/// - `Thread`, which runs work(index) unless the system refuses, and is joined by its destructor;
/// - `Mutex`, `ConditionVariable`, `Uncancellable`, `yield_core()` and `sleep_microseconds(count)`;
/// - `available_cores()`, the number of cores on which a call's threads may run;
/// - `process_id()`, `forks_so_far()` and `around_forks(before, after)`;
/// - `first_throw_may_allocate()`, which tells whether `prepare_to_throw` is needed;
/// - on x86-64, `saves_avx512_registers(xcr0)`, and on Arm, `has_data_independent_timing()` and
///   `may_have_sve()`.
#pragma once

#include <isosimd/core/detail/config.hpp>

#ifdef _WIN32
#include <isosimd/core/detail/system_windows.hpp>
#else
#include <isosimd/core/detail/system_posix.hpp>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Holds a mutex until the end of the scope.
class Lock {
 public:
  explicit Lock(Mutex& mutex) noexcept : mutex_(mutex) { mutex_.lock(); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { mutex_.unlock(); }

 private:
  Mutex& mutex_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
