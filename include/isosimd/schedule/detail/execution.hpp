/// \file
/// How threads claim and run the jobs of a schedule.
#pragma once

#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/detail/processor.hpp>
#include <isosimd/core/detail/system.hpp>
#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/schedule/schedule.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class Arithmetic>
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

/// A wait that spins for about as long as a job takes, then yields its core, and then sleeps.
class Backoff {
 public:
  void reset() { polls_ = 0; }
  /// Whether a running thread would have claimed a ready job by now.
  [[nodiscard]] bool overdue() const { return polls_ >= grace; }

  void wait() {
    if (++polls_ < spins) {
      pause_core();
    } else if (polls_ < spins + yields) {
      yield_core();
    } else {
      const std::size_t naps = polls_ - spins - yields;
      sleep_microseconds(std::min(20 + 4 * naps, std::size_t{longest_nap}));
    }
  }

 private:
  static constexpr std::size_t grace = 32;
  static constexpr std::size_t spins = 512;
  static constexpr std::size_t yields = 256;
  static constexpr std::size_t longest_nap = 1000;
  std::size_t polls_ = 0;
};

/// The threads' shared progress. Each thread prefers its own core's list of jobs, but may claim the
/// next job of any list. So a thread only ever waits for a job that is running, never for a thread
/// that has not started.
template <class Arithmetic>
class Execution {
 public:
  Execution(const Schedule& schedule, Arithmetic& arithmetic, std::size_t workers)
      : schedule_(&schedule),
        arithmetic_(&arithmetic),
        lists_(schedule.cores()),
        left_at_(workers * row()) {}

  /// Returns once every job has been claimed, or one has thrown.
  void work(std::size_t own, const FirstException& failure) {
    // left_at[core] is the state in which this thread last left that list. If the state is still
    // the same, no other thread is working on the list.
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

  /// The length of a thread's row of `left_at_`, padded so that rows lie two cache lines apart.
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
  SecretVector<List> lists_;
  std::vector<std::size_t> left_at_;  ///< a row for each thread, so that none has to allocate
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
