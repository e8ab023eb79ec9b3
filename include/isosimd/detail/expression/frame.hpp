/// \file
/// The frame around every long computation: the field's environment, and a stack that is wiped.
#pragma once

#include <isosimd/detail/core/parallel.hpp>
#include <isosimd/detail/core/wipe.hpp>
#include <isosimd/detail/expression/evaluate.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls work() in the environment of F. Each product would otherwise enter it anew.
template <class F, class Work>
void in_environment(Work&& work) {
  [[maybe_unused]] const typename KernelOf<F>::Environment environment;
  work();
}

/// The stack that a protocol over F may use in an optimised build: a part for hashing and plans,
/// and one that grows with an element of the kernel's lanes, of which the deepest calls hold 20.
template <class F>
inline constexpr std::size_t stack_size = 24 * 1024 + 24 * F::ways * sizeof(F);

/// The most that a call takes of its caller's stack, which leaves room for the callers in 128 KiB.
inline constexpr std::size_t most_borrowed_stack = 108 * 1024;

/// Calls work() in the environment of F, and then wipes the stack that it used. If that could be
/// too much for the caller's, the work runs on a thread of its own, and a wide margin is wiped.
/// The work may also use the field `Other`.
template <class F, class Other = F, class Work>
void run_and_wipe(Work work) {
  constexpr std::size_t needed = std::max(stack_size<F>, stack_size<Other>);
  if constexpr (needed <= most_borrowed_stack) {
    without_trace<needed>([&] { in_environment<F>(work); });
  } else {
    constexpr std::size_t size = 4 * needed;
    run_on_larger_stack(
        size, [&](std::size_t) { without_trace<size>([&] { in_environment<F>(work); }); });
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
