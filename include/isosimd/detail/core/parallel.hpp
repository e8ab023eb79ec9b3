/// \file
/// Spreading work over threads, which are all joined before a call returns.
#pragma once

#include <isosimd/detail/core/cancellation.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/core/fail.hpp>
#include <isosimd/detail/core/thread.hpp>

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <exception>
#include <new>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The number of cores on which this thread may run.
inline unsigned available_cores() noexcept {
#if defined(__linux__) && defined(CPU_COUNT)
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  const long online = ::sysconf(_SC_NPROCESSORS_ONLN);
  return online > 1 ? static_cast<unsigned>(online) : 1;
}

/// The threads for `tasks` that could all run at once, under a limit for which 0 is every core.
inline std::size_t workers_for(std::size_t tasks, unsigned limit) noexcept {
  const std::size_t most = limit == 0 ? available_cores() : limit;
  return tasks < most ? tasks : most;
}

/// Calls body(), and tells whether it got the memory that it asked for.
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

/// Takes the first exception of several threads to the one that joins them.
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

  /// Call it once the threads are joined.
  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  std::atomic<bool> caught_ = false;
  std::exception_ptr exception_;
};

/// Up to `count` threads that call work(1), work(2) and so on, as far as the system allows.
class Helpers {
 public:
  Helpers(IndexedWork work, std::size_t count) noexcept {
    for (std::size_t i = 1; i <= count && (last_ == nullptr || last_->thread.started()); ++i) {
      Link* const link = new (std::nothrow) Link{Thread(work, i), last_};
      if (link == nullptr) return;
      last_ = link;
    }
  }
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() {
    while (const Link* const link = last_) {
      last_ = link->previous;
      delete link;
    }
  }

 private:
  struct Link {
    Thread thread;
    Link* previous;
  };
  Link* last_ = nullptr;
};

/// Calls work(0) here, and work(i) on a new thread for each other i below `workers`, until the
/// system refuses one. `failure` tells the others when one of them has thrown.
inline void run_workers(std::size_t workers, FirstException& failure, IndexedWork work) {
  {
    const Uncancellable uncancellable;
    const auto guarded = [&](std::size_t i) { failure.catch_from(work, i); };
    const Helpers helpers(guarded, workers - 1);
    guarded(0);
  }
  failure.rethrow();
}

/// Calls body(job) for each job below `jobs`, on at most `limit` threads, the caller's included.
/// Each takes the next job when it is free, so a thread that could not be started costs only time.
/// So does one that runs out of memory: it stops, and the caller starts its job again at the end.
inline void parallel_for(std::size_t jobs, unsigned limit, IndexedWork body) {
  std::atomic<std::size_t> next = 0;
  if (const std::size_t workers = workers_for(jobs, limit); workers > 1) {
    struct Abandoned {
      bool any = false;
      std::size_t job = 0;
    };
    std::vector<Abandoned> abandoned(workers);
    FirstException failure;
    run_workers(workers, failure, [&](std::size_t worker) {
      for (std::size_t job = next++; job < jobs && !failure.caught(); job = next++) {
        if (finds_memory([&] { body(job); })) continue;
        abandoned[worker] = {true, job};
        return;
      }
    });
    for (const auto& [any, job] : abandoned) {
      if (any) body(job);
    }
  }
  for (std::size_t job = next; job < jobs; ++job) body(job);
}

/// Calls work(0) on a thread with `stack_size` more bytes of stack than usual, and waits for it.
inline void run_on_larger_stack(std::size_t stack_size, IndexedWork work) {
  FirstException failure;
  const auto guarded = [&](std::size_t i) { failure.catch_from(work, i); };
  if (!Thread(guarded, 0, stack_size).started()) {
#ifdef __cpp_exceptions
    throw std::bad_alloc();
#else
    fail("a prime of this size needs a thread with a larger stack, which the system refused.");
#endif
  }
  failure.rethrow();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
