/// \file
/// Empty assembly statements that keep the optimiser from undoing a kernel's schedule.
#pragma once

#include <isosimd/detail/simd/generic/vector.hpp>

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
      asm volatile("" : ISOSIMD_IN_REGISTER(data));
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

/// `Count` slots behind one pointer for every eight. A one-byte displacement reaches only eight
/// 256-bit vectors, and a longer one makes a multiplication 60% longer. That decides the speed of a
/// kernel that outgrows the op cache. SVE's displacements are about as short.
template <class Slot, int Count>
class NearSlots {
 public:
  ISOSIMD_INLINE explicit NearSlots(Slot* first) {
    unrolled<0, groups>([&]<int G>() ISOSIMD_INLINE {
      centres_[G] = first + centre(G);
      if constexpr (apart) centres_[G] = &in_memory(*centres_[G]);
    });
  }

  ISOSIMD_INLINE Slot& operator[](int i) const {
    const int group = apart ? i / 8 : 0;
    return centres_[group][i - centre(group)];
  }

 private:
  static constexpr bool apart = sizeof(Slot) == 32 || sve_lanes > 2;
  static constexpr int groups = apart ? (Count + 7) / 8 : 1;
  static constexpr int centre(int group) { return 8 * group + (8 * group + 4 < Count ? 4 : 0); }
  Slot* centres_[std::size_t{groups}];
};

/// A row of operands behind a pointer of its own where loads have short displacements, as SVE's do.
template <class T>
ISOSIMD_INLINE inline const T* within_reach(const T* row) {
#if defined(__ARM_FEATURE_SVE)
  return &in_memory(*row);
#else
  return row;
#endif
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
