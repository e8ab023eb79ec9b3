/// \file
/// The one way for a value computed from secrets to become public.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <type_traits>

#ifdef ISOSIMD_VALGRIND
#include <valgrind/memcheck.h>
#endif

namespace isosimd::inline ISOSIMD_TARGET {

#ifdef ISOSIMD_VALGRIND
namespace detail {

/// Apart from `declassify`, because a client request cannot stand in a constexpr function.
template <class T>
void tell_valgrind_public(T& value) noexcept {
  static_cast<void>(VALGRIND_MAKE_MEM_DEFINED(&value, sizeof(T)));
}

}  // namespace detail
#endif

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
