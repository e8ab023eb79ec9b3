/// \file
/// Empty assembly statements that keep the optimiser from undoing a kernel's schedule.
#pragma once

#include <isosimd/simd/vector.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Hides a value from the optimiser at no cost. This keeps instructions in source order, which
/// prevents spills, and stops -ffast-math from cancelling a deliberate rounding.
template <class T, int Lanes>
ISOSIMD_INLINE inline Vector<T, Lanes> pinned(Vector<T, Lanes> x) {
  if constexpr (Vector<T, Lanes>::parts > 1) {
    return {pinned(x.low), pinned(x.high)};
  } else {
    auto data = x.data;
    if constexpr (std::is_integral_v<decltype(data)>) {
      asm volatile("" : "+r"(data));
    } else {
#if defined(__x86_64__)
      asm volatile("" : "+v"(data));
#elif defined(__aarch64__)
      asm volatile("" : "+w"(data));
#else
      asm volatile("" : "+m"(data));
#endif
    }
    return {data};
  }
}

/// Makes the compiler read operands from memory again, rather than hold them and spill.
ISOSIMD_INLINE inline void forget_loads() { asm volatile("" ::: "memory"); }

/// Hides an object's address. Scratch then stays in memory, which leaves the registers to the
/// accumulators, and a table is read through a short displacement and not folded into the code.
template <class T>
ISOSIMD_INLINE inline T& in_memory(T& object) {
  T* address = &object;
  asm("" : "+r"(address));
  return *address;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
