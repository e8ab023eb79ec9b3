/// \file
/// Runs a long computation in the processor modes that its field needs, and wipes the stack
/// afterwards.
#pragma once

#include <isosimd/core/detail/modes.hpp>
#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/detail/stack.hpp>
#include <isosimd/core/detail/wipe.hpp>
#include <isosimd/field/detail/expression/evaluate.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls work() in the processor's constant-time mode and in the floating-point environment of F.
/// Otherwise each product would set up that environment again.
template <class F, class Work>
void in_environment(Work&& work) {
  const ModeScope<TimingControl> modes;
  [[maybe_unused]] const typename BackendOf<F>::Environment environment;
  work();
}

/// The bytes of stack that a protocol over F may use in an optimised build. A fixed part covers
/// hashing and planning. The rest covers field elements, of which the deepest calls hold 20.
template <class F>
inline constexpr std::size_t stack_size = 24 * 1024 + 24 * F::ways * sizeof(F);

/// Calls work() in the environment of F, on a stack that is large enough for F and for `Other`, and
/// then wipes the stack that it used.
template <class F, class Other = F, class Work>
void run_and_wipe(Work work) {
  constexpr std::size_t needed = std::max(stack_size<F>, stack_size<Other>);
  with_stack<needed>([&] { without_trace<needed>([&] { in_environment<F>(work); }); });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
