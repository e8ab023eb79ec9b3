/// \file
/// Scopes that put the processor into the state that a backend needs.
#pragma once

#include <isosimd/core/detail/modes.hpp>
#include <isosimd/simd/detail/sve/vector_length.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The environment of a backend that uses no floating point.
struct IntegerEnvironment {
  ISOSIMD_INLINE IntegerEnvironment() { require_vector_length(); }
};

/// Rounds to nearest, with exceptions masked, until the end of the scope; then restores the
/// caller's modes and flags. The inexact flag is raised on entry, so that no operand can change the
/// state. A nested scope then finds the state as it needs it, and writes nothing.
class FloatEnvironment : IntegerEnvironment {
 public:
  ISOSIMD_INLINE FloatEnvironment() = default;

 private:
  ModeScope<FloatControl> modes_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
