/// \file
/// A mode of the processor, for the length of a scope.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/processor.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Sets the processor's control register to a state that `Control` accepts, and restores the
/// caller's at the end of the scope. Writing the register is slow, but a nested scope only reads
/// it.
template <class Control>
class ModeScope {
 public:
  ISOSIMD_INLINE ModeScope() noexcept : saved_(Control::read()) {
    if (!Control::suits(saved_)) Control::write(Control::suitable(saved_));
  }
  ISOSIMD_INLINE ~ModeScope() {
    if (!Control::suits(saved_)) Control::write(saved_);
  }
  ModeScope(const ModeScope&) = delete;
  ModeScope& operator=(const ModeScope&) = delete;

 private:
  typename Control::State saved_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
