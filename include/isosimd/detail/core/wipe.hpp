/// \file
/// Erasing secrets from memory, and keeping them out of logs.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <cstddef>
#include <cstring>
#include <iosfwd>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Zeroes memory even though nothing reads it again.
inline void wipe(void* memory, std::size_t size) noexcept {
  if (size == 0) return;
  std::memset(memory, 0, size);
  asm volatile("" : : "r"(memory) : "memory");
}

/// Zeroes `Bytes` of the stack below the caller, where its callees left their spills. The registers
/// go too, since the next signal or lazily bound call would save them there.
template <std::size_t Bytes>
ISOSIMD_NOINLINE ISOSIMD_CLEARS_REGISTERS void wipe_stack() noexcept {
  unsigned char frame[Bytes];
  wipe(frame, Bytes);
}

/// Enough stack for hashing, and for a few copies of a key of `key_size` bytes.
constexpr std::size_t stack_for_keys(std::size_t key_size = 0) { return 8192 + 8 * key_size; }

/// Calls work(), and then wipes the `Bytes` of stack that it may have used, even if it throws. The
/// work stays out of line, or its spills would lie in the caller's frame, above the wiped part.
template <std::size_t Bytes = stack_for_keys(), class Work>
void without_trace(Work work) {
  struct Wiper {  // NOLINT(cppcoreguidelines-special-member-functions): it is never copied
    ISOSIMD_INLINE ~Wiper() { wipe_stack<Bytes>(); }
  };
  const Wiper wiper;
  [&]() ISOSIMD_NOINLINE { work(); }();
}

/// A base of the types that hold a secret. Test frameworks and loggers print such a type with this
/// operator, where GoogleTest would otherwise dump its bytes.
struct PrintsAsSecret {
  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                                      const PrintsAsSecret& /*secret*/) {
    return stream << "<secret>";
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
