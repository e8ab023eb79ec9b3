/// \file
/// What a kernel needs of the processor's state, for the length of a scope.
#pragma once

#include <isosimd/detail/simd/sve/vector_length.hpp>

#if defined(__x86_64__)
#include <isosimd/detail/simd/x86/control.hpp>
#elif defined(__aarch64__)
#include <isosimd/detail/simd/neon/control.hpp>
#else
#include <isosimd/detail/simd/generic/control.hpp>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The environment of a kernel that uses no floating point.
struct IntegerEnvironment {
  ISOSIMD_INLINE IntegerEnvironment() { require_vector_length(); }
};

/// Rounds to nearest, with exceptions masked, until the end of the scope; then restores the
/// caller's modes and flags. The inexact flag is raised beforehand, so the state never depends on
/// an operand and a nested scope only has to read it.
class FloatEnvironment : IntegerEnvironment {
 public:
  ISOSIMD_INLINE FloatEnvironment() : saved_(FloatControl::read()) {
    if (!FloatControl::suits(saved_)) FloatControl::write(FloatControl::suitable(saved_));
  }
  ISOSIMD_INLINE ~FloatEnvironment() {
    if (!FloatControl::suits(saved_)) FloatControl::write(saved_);
  }
  FloatEnvironment(const FloatEnvironment&) = delete;
  FloatEnvironment& operator=(const FloatEnvironment&) = delete;

 private:
  FloatControl::State saved_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
