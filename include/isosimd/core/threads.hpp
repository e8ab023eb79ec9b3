/// \file
/// Spreading independent jobs over threads.
#pragma once

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <exception>
#include <isosimd/core/config.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// How many threads a batch may use, the caller's included. `Threads{0}` means every core.
struct Threads {
  unsigned count = 1;  ///< The limit.
};

namespace detail {

/// The number of cores on which this thread may run.
inline unsigned available_cores() noexcept {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  return static_cast<unsigned>(std::max(::sysconf(_SC_NPROCESSORS_ONLN), 1L));
}

/// A thread that joins when it dies. Unlike `std::jthread`, it reports a failure to start without
/// an exception.
class Thread {
 public:
  /// No thread.
  Thread() = default;

  /// Runs `body()` on a new thread; if the system refuses one, `body` never runs.
  template <std::invocable Body>
  explicit Thread(Body body) {
    auto owned = std::make_unique<Body>(std::move(body));
    started_ = ::pthread_create(&handle_, nullptr, &run<Body>, owned.get()) == 0;
    if (started_) static_cast<void>(owned.release());  // NOLINT(bugprone-unused-return-value)
  }

  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  Thread(Thread&& other) noexcept
      : handle_(other.handle_), started_(std::exchange(other.started_, false)) {}
  Thread& operator=(Thread&& other) noexcept {
    join();
    handle_ = other.handle_;
    started_ = std::exchange(other.started_, false);
    return *this;
  }
  ~Thread() { join(); }

  /// Whether a thread was started and has not been joined.
  [[nodiscard]] bool started() const noexcept { return started_; }

  /// Waits for the thread, if there is one.
  void join() noexcept {
    if (std::exchange(started_, false)) ::pthread_join(handle_, nullptr);
  }

 private:
  template <class Body>
  static void* run(void* body) noexcept {
    const std::unique_ptr<Body> owned(static_cast<Body*>(body));
    (*owned)();
    return nullptr;
  }

  pthread_t handle_{};
  bool started_ = false;
};

/// Takes the first exception of several threads, such as `std::bad_alloc`, to the one that joins
/// them.
class FirstException {
 public:
  template <std::invocable Body>
  void catch_from(Body body) noexcept {
#ifdef __cpp_exceptions
    try {
      body();
    } catch (...) {
      if (!caught_.exchange(true)) exception_ = std::current_exception();
    }
#else
    body();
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

/// The threads for `tasks` that could all run at once.
inline std::size_t workers_for(std::size_t tasks, Threads threads) noexcept {
  return std::min<std::size_t>(tasks, threads.count == 0 ? available_cores() : threads.count);
}

/// Calls work(0) here, and work(i) on a new thread for each other i below `workers`, until the
/// system refuses one. `failure` tells the others when one of them has thrown.
template <std::invocable<std::size_t> Work>
void run_workers(std::size_t workers, FirstException& failure, Work work) {
  std::vector<Thread> helpers;
  failure.catch_from([&] {
    for (std::size_t i = 1; i < workers; ++i) {
      if (!helpers.emplace_back([&, i] { failure.catch_from([&] { work(i); }); }).started()) break;
    }
    work(0);
  });
  helpers.clear();
  failure.rethrow();
}

/// Calls `body(job)` once for each job below `jobs`, and returns when all are done. Each thread,
/// the caller among them, takes the next job when it is free, so a thread that could not be started
/// costs only time.
template <std::invocable<std::size_t> Body>
void parallel_for(std::size_t jobs, Threads threads, Body body) {
  std::atomic<std::size_t> next = 0;
  FirstException failure;
  run_workers(workers_for(jobs, threads), failure, [&](std::size_t) {
    for (std::size_t job = next++; job < jobs && !failure.caught(); job = next++) body(job);
  });
}

}  // namespace detail
}  // namespace isosimd::inline ISOSIMD_TARGET
