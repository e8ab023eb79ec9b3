/// \file
/// Empty assembly statements that keep the optimiser from reordering a backend's instructions.
#pragma once

#include <isosimd/simd/detail/vector.hpp>

#include <type_traits>

// The constraint for a vector or a double in an assembly statement.
#if defined(__x86_64__)
#define ISOSIMD_IN_REGISTER "+v"
#elif defined(__aarch64__)
#define ISOSIMD_IN_REGISTER "+w"
#else
#define ISOSIMD_IN_REGISTER "+m"
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Hides a value from the optimiser at no cost. This keeps instructions in source order, which
/// prevents spills, and stops -ffast-math from cancelling a deliberate rounding.
template <class T, int Lanes>
ISOSIMD_INLINE inline Vector<T, Lanes> pinned(Vector<T, Lanes> x) {
  if constexpr (Vector<T, Lanes>::parts > 1) {
    return {pinned(x.low), pinned(x.high)};
  } else {
    auto data = x.reg.data;
    if constexpr (std::is_integral_v<decltype(data)>) {
      asm volatile("" : "+r"(data));
    } else {
      asm volatile("" : ISOSIMD_IN_REGISTER(data));
    }
    x.reg.data = data;
    return x;
  }
}

/// Makes the compiler read operands from memory again, rather than hold them and spill.
ISOSIMD_INLINE inline void forget_loads() { asm volatile("" ::: "memory"); }

/// Hides an object's address from the optimiser. A scratch array then stays in memory, which leaves
/// the registers to the accumulators. A constant table is then read at a short offset from one
/// pointer, and not embedded in the instructions.
template <class T>
ISOSIMD_INLINE inline T& in_memory(T& object) {
  T* address = &object;
  asm("" : "+r"(address));
  return *address;
}

/// An array of `Count` slots, addressed through one pointer for every eight. On x86 a one-byte
/// offset reaches only eight 256-bit vectors, and a longer one makes a multiply instruction 60%
/// longer. That slows a backend that outgrows the micro-op cache. SVE's offsets are as short.
template <class Slot, int Count>
class NearSlots {
 public:
  ISOSIMD_INLINE explicit NearSlots(Slot* first) {
    unrolled<0, groups>([&]<int G>() ISOSIMD_INLINE {
      centres_[G] = first + centre(G);
      if constexpr (several_pointers) centres_[G] = &in_memory(*centres_[G]);
    });
  }

  ISOSIMD_INLINE Slot& operator[](int i) const {
    const int group = several_pointers ? i / 8 : 0;
    return centres_[group][i - centre(group)];
  }

 private:
  static constexpr bool several_pointers = sizeof(Slot) == 32 || sve_lanes > 2;
  static constexpr int groups = several_pointers ? (Count + 7) / 8 : 1;
  static constexpr int centre(int group) { return 8 * group + (8 * group + 4 < Count ? 4 : 0); }
  Slot* centres_[std::size_t{groups}];
};

/// On SVE, whose loads take only short offsets, gives a row of operands a pointer of its own.
template <class T>
ISOSIMD_INLINE inline const T* within_reach(const T* row) {
#if defined(__ARM_FEATURE_SVE)
  return &in_memory(*row);
#else
  return row;
#endif
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
