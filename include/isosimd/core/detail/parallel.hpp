/// \file
/// Spreading work over threads, which are all joined before a call returns.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/exceptions.hpp>
#include <isosimd/core/detail/system.hpp>

#include <atomic>
#include <cstddef>
#include <new>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// How many threads to use for so many independent tasks. A `limit` of 0 means every core.
inline std::size_t workers_for(std::size_t tasks, unsigned limit) noexcept {
  const std::size_t most = limit == 0 ? available_cores() : limit;
  return tasks < most ? tasks : most;
}

/// Starts up to `count` helper threads, which call work(1), work(2) and so on. It stops at the
/// first that the system refuses. The destructor joins them.
class Helpers {
 public:
  Helpers(IndexedWork work, std::size_t count) noexcept {
    for (std::size_t i = 1; i <= count && (last_ == nullptr || last_->thread.started()); ++i) {
      Link* const link = new (std::nothrow) Link{Thread(work, i), last_};
      if (link == nullptr) return;
      last_ = link;
      started_ += link->thread.started() ? 1U : 0U;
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

  [[nodiscard]] std::size_t started() const noexcept { return started_; }

 private:
  struct Link {
    Thread thread;
    Link* previous;
  };
  Link* last_ = nullptr;
  std::size_t started_ = 0;
};

/// A barrier for builds in which `prepare_to_throw` needs memory. The helpers call that function
/// one at a time, after all are created and before any starts to work. Otherwise one thread could
/// take the memory that another has just found free.
class StartingGate {
 public:
  StartingGate() noexcept {
    if (is_needed_) mutex_.lock();
  }

  /// Called by the thread that made the gate, once it has started this many helpers.
  void admit(std::size_t helpers) noexcept {
    if (!is_needed_) return;
    missing_ = helpers;
    wait_for_all();
    mutex_.unlock();
  }

  /// Called by each helper. Returns whether it can throw, and so may work.
  [[nodiscard]] bool pass() noexcept {
    if (!is_needed_) return true;
    const Lock lock(mutex_);
    const bool is_prepared = prepare_to_throw();
    if (--missing_ == 0) all_here_.wake_all();
    wait_for_all();
    return is_prepared;
  }

 private:
  void wait_for_all() noexcept {
    while (missing_ > 0) all_here_.wait(mutex_);
  }

  bool is_needed_ = first_throw_may_allocate();
  std::size_t missing_ = 0;
  Mutex mutex_;
  ConditionVariable all_here_;
};

/// Calls work(0) on this thread, and work(i) on a new thread for each other i below `workers`, as
/// far as the system has threads and memory. `failure` records the first exception, which is
/// rethrown after the join.
inline void run_workers(std::size_t workers, FirstException& failure, IndexedWork work) {
  {
    const Uncancellable uncancellable;
    StartingGate gate;
    const auto help = [&](std::size_t i) {
      if (gate.pass()) failure.catch_from(work, i);
    };
    const Helpers helpers(help, workers - 1);
    gate.admit(helpers.started());
    failure.catch_from(work, 0);
  }
  failure.rethrow();
}

/// Calls body(job) for each job below `jobs`, on at most `limit` threads, the caller's included.
/// Each thread takes the next job when it is free, so the others do the work of one that could not
/// start. A thread that runs out of memory stops, and the caller runs that job again at the end.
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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
