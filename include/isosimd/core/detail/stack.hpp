/// \file
/// Another stack, for work that outgrows the caller's.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/exceptions.hpp>
#include <isosimd/core/detail/indexed_work.hpp>
#include <isosimd/core/detail/processor.hpp>
#include <isosimd/core/detail/system.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls work(0) on this thread, but on a new stack of at least `size` bytes.
inline void run_on_mapped_stack(std::size_t size, IndexedWork work) {
  const MappedStack stack(size);
  if (!stack.is_mapped()) throw_out_of_memory();
  FirstException failure;  // An exception cannot unwind from one stack to the other.
  auto guarded = [&] {
    const StackInUse in_use(stack);
    failure.catch_from(work, 0);
  };
  const auto enter = [](void* body) noexcept { (*static_cast<decltype(guarded)*>(body))(); };
  call_on_stack(stack.bottom() + stack.size(), enter, &guarded);
  failure.rethrow();
}

/// The most that a call uses of its caller's stack. A 128 KiB stack then has room for the caller
/// too.
inline constexpr std::size_t caller_stack_limit = 108 * 1024;

/// Calls work(), which needs `Bytes` of stack in an optimised build. It runs on the caller's stack
/// if that is within the limit, and otherwise on a mapped one with a margin for unoptimised builds.
template <std::size_t Bytes, class Work>
void with_stack(Work work) {
  if constexpr (Bytes <= caller_stack_limit || !switches_stacks) {
    work();
  } else {
    run_on_mapped_stack(16 * Bytes, [&](std::size_t) { work(); });
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
