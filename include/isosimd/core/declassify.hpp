/// \file
/// The one way for a value computed from secrets to become public.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/valgrind.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// Returns `value`, and states that it reveals no secret, so code may branch on the result. With
/// `-DISOSIMD_VALGRIND` it tells Valgrind so; otherwise it costs nothing.
template <class T>
  requires std::is_trivially_copyable_v<T>
[[nodiscard]] constexpr T declassify(T value) noexcept {
#ifdef ISOSIMD_VALGRIND
  if (!std::is_constant_evaluated()) detail::tell_valgrind_public(value);
#endif
  return value;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
