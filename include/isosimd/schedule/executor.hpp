/// \file
/// Runs a schedule on threads.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/schedule/detail/execution.hpp>
#include <isosimd/schedule/schedule.hpp>

#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// The arithmetic behind a schedule. It stores a point for each step and passenger, and an isogeny
/// and a curve for each step. Threads call it concurrently, but never write what another one is
/// using.
///
/// - `ladder(point)`: set `point` to the kernel's generator times the degrees of all later steps.
/// - `multiply(result, source, degrees, curve)`: set `result` to `source`, which may be the same
///   point, times the degrees of a range of steps. Both lie on the domain of step `curve`.
/// - `push(tasks)`: map each task's point through the isogeny of its step.
/// - `make_isogeny(step)`: point `step` generates the kernel; store the isogeny and the next curve.
/// - `run_thread(work)`, optional: call work() on a thread that `execute` started, and then wipe
///   that thread's stack.
template <class A>
concept ChainArithmetic =
    requires(A& arithmetic, std::size_t n, StepRange degrees, std::span<const Task> tasks) {
      arithmetic.ladder(n);
      arithmetic.multiply(n, n, degrees, n);
      arithmetic.push(tasks);
      arithmetic.make_isogeny(n);
    };

/// Runs every job of `schedule` and returns when all are done. It uses one thread for each of the
/// schedule's cores, the caller's included, but at most `threads`. If there are fewer threads, or
/// one cannot be started or is delayed, the others take over its jobs and the result is the same.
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
