/// \file
/// Runs a schedule on threads.
#pragma once

#include <isosimd/core/threads.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/core/parallel.hpp>
#include <isosimd/detail/simd/environment.hpp>
#include <isosimd/schedule/schedule.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <ctime>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The arithmetic behind a schedule. It stores a point for each step and passenger, and an isogeny
/// and a curve for each step. Threads call it at once, but never write what another one is using.
///
/// - `ladder(point)`: set `point` to the kernel's generator times the degrees of all later steps.
/// - `multiply(target, source, degrees, curve)`: set `target` to `source`, which may be the same
///   point, times the degrees of a range of steps. Both lie on the domain of step `curve`.
/// - `push(tasks)`: map each task's point through the isogeny of its step.
/// - `make_isogeny(step)`: point `step` generates the kernel; store the isogeny and the next curve.
/// - `run_thread(work)`, if there is one: calls work() for a thread that was started, and wipes it.
template <class A>
concept ChainArithmetic =
    requires(A& arithmetic, std::size_t n, StepRange degrees, std::span<const Task> tasks) {
      arithmetic.ladder(n);
      arithmetic.multiply(n, n, degrees, n);
      arithmetic.push(tasks);
      arithmetic.make_isogeny(n);
    };

namespace detail {

template <ChainArithmetic Arithmetic>
void run_job(const Schedule& schedule, JobId id, Arithmetic& arithmetic) {
  const Job& job = schedule.job(id);
  const TaskGraph& graph = schedule.graph();
  const std::span<const std::size_t> nodes = schedule.links(id).nodes;
  const TaskGraph::Node& first = graph[nodes[0]];
  switch (first.task.operation()) {
    case Operation::ladder:
      arithmetic.ladder(first.task.point);
      break;
    case Operation::multiply:
      arithmetic.multiply(first.task.point, graph[first.needs[0]].task.point,
                          StepRange{job.back().step, job.front().step + 1}, first.curve);
      break;
    case Operation::push:
      arithmetic.push(std::span<const Task>(job));
      break;
  }
  for (const std::size_t node : nodes) {
    if (graph[node].makes_isogeny) arithmetic.make_isogeny(graph[node].task.point);
  }
}

/// A wait that polls for about as long as a job takes, then offers its core to others, then sleeps.
class Backoff {
 public:
  void reset() { polls_ = 0; }
  /// Whether a running thread would have claimed a ready job by now.
  [[nodiscard]] bool overdue() const { return polls_ >= grace; }

  void wait() {
    if (++polls_ < spins) {
      pause_core();
    } else if (polls_ < spins + yields) {
      ::sched_yield();
    } else {
      const std::size_t naps = polls_ - spins - yields;
      const auto microseconds =
          static_cast<long>(std::min(20 + 4 * naps, std::size_t{longest_nap}));
      const std::timespec nap{0, 1000 * microseconds};
      ::nanosleep(&nap, nullptr);
    }
  }

 private:
  static constexpr std::size_t grace = 32;
  static constexpr std::size_t spins = 512;
  static constexpr std::size_t yields = 256;
  static constexpr std::size_t longest_nap = 1000;
  std::size_t polls_ = 0;
};

/// The threads' shared progress. Each prefers its own core's list, but any thread may claim the
/// next job of any list. So no thread ever waits for one that is not in the middle of a job.
template <ChainArithmetic Arithmetic>
class Execution {
 public:
  Execution(const Schedule& schedule, Arithmetic& arithmetic, std::size_t workers)
      : schedule_(&schedule),
        arithmetic_(&arithmetic),
        lists_(schedule.cores()),
        left_at_(workers * row()) {}

  /// Returns once every job has been claimed, or one has thrown.
  void work(std::size_t own, const FirstException& failure) {
    // A list that is still as this thread left it has no other thread attending to it.
    const auto left_at = std::span(left_at_).subspan(own * row(), lists_.size());
    Backoff backoff;
    std::size_t last_progress = 0;
    for (;;) {
      while (try_next_job(own, left_at[own])) backoff.reset();

      std::size_t progress = 0;
      bool unclaimed = false;
      for (std::size_t core = 0; core < lists_.size(); ++core) {
        const std::size_t state = lists_[core].state.load(std::memory_order_relaxed);
        progress += state;
        unclaimed = unclaimed || (state + 1) / 2 < schedule_->jobs(core).size();
      }
      if (!unclaimed || failure.caught()) return;
      if (progress != last_progress) backoff.reset();
      last_progress = progress;
      if (!help(left_at, backoff.overdue())) backoff.wait();
    }
  }

 private:
  /// Twice the number of finished jobs, plus one while a job runs. It has two cache lines to
  /// itself, since some processors fetch them in pairs.
  struct alignas(128) List {
    std::atomic<std::size_t> state = 0;
  };

  /// Rows lie two cache lines apart.
  [[nodiscard]] std::size_t row() const {
    return lists_.size() + sizeof(List) / sizeof(std::size_t);
  }

  bool help(std::span<std::size_t> left_at, bool overdue) {
    for (std::size_t core = 0; core < lists_.size(); ++core) {
      const bool unattended = lists_[core].state.load(std::memory_order_relaxed) == left_at[core];
      if ((unattended || overdue) && try_next_job(core, left_at[core])) return true;
    }
    return false;
  }

  bool try_next_job(std::size_t core, std::size_t& left_at) {
    std::atomic<std::size_t>& state = lists_[core].state;
    std::size_t seen = state.load(std::memory_order_relaxed);
    const JobId id{core, seen / 2};
    if (seen % 2 != 0 || id.index == schedule_->jobs(core).size()) return false;
    const auto finished = [&](JobId other) {
      return lists_[other.core].state.load(std::memory_order_acquire) / 2 > other.index;
    };
    if (!std::ranges::all_of(schedule_->links(id).waits, finished)) return false;
    if (!state.compare_exchange_strong(seen, seen + 1, std::memory_order_acquire)) return false;
    run_job(*schedule_, id, *arithmetic_);
    left_at = seen + 2;
    state.store(left_at, std::memory_order_release);
    return true;
  }

  const Schedule* schedule_;
  Arithmetic* arithmetic_;
  std::vector<List> lists_;
  std::vector<std::size_t> left_at_;  ///< a row for each thread, so that none has to allocate
};

}  // namespace detail

/// Runs every job of `schedule` and returns when all are done. It uses a thread for each of the
/// schedule's cores, the caller's included, but at most `threads`. With fewer, or when one cannot
/// be started or is held up, the others take over its jobs and the result is the same.
template <ChainArithmetic Arithmetic>
void execute(const Schedule& schedule, Arithmetic& arithmetic, Threads threads = {0}) {
  const std::size_t workers = detail::workers_for(schedule.cores(), threads.count);
  if (workers <= 1) {
    for (const JobId id : schedule.order()) detail::run_job(schedule, id, arithmetic);
    return;
  }
  detail::Execution<Arithmetic> execution(schedule, arithmetic, workers);
  detail::FirstException failure;
  detail::run_workers(workers, failure, [&](std::size_t core) {
    const auto work = [&] { execution.work(core, failure); };
    if constexpr (requires { arithmetic.run_thread(work); }) {
      if (core > 0) return arithmetic.run_thread(work);
    }
    work();
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET
