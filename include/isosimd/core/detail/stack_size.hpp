/// \file
/// The sizes of the stacks that the library makes, on any system.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The bytes below a stack that fault when they are touched. This is a multiple of every page size.
inline constexpr std::size_t stack_guard_size = 64 * 1024;

/// Enough for an unoptimised build, and for a signal handler.
inline constexpr std::size_t least_stack_size = 2 * 1024 * 1024;

/// The size of a stack that holds at least `wanted` bytes, without its guard.
constexpr std::size_t stack_size_for(std::size_t wanted) {
  const std::size_t size = wanted > least_stack_size ? wanted : least_stack_size;
  return (size + stack_guard_size - 1) / stack_guard_size * stack_guard_size;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
