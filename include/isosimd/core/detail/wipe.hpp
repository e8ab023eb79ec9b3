/// \file
/// Erasing secrets from memory, and keeping them out of logs.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/modes.hpp>
#include <isosimd/core/detail/processor.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iosfwd>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Zeroes memory even though nothing reads it again.
inline void wipe(void* memory, std::size_t size) noexcept {
  if (size == 0) return;
  std::memset(memory, 0, size);
  asm volatile("" : : "r"(memory) : "memory");
}

/// Copies a secret, and then clears the registers, which the next signal or lazily bound call would
/// save on the stack. It copies byte by byte, so a signal during the copy saves little of the
/// secret. The two ranges must be the same or disjoint.
ISOSIMD_NOINLINE inline void copy_secret(std::uint8_t* to, const std::uint8_t* from,
                                         std::size_t size) noexcept {
  const volatile std::uint8_t* const source = from;
  for (std::size_t i = 0; i < size; ++i) to[i] = source[i];
  clear_registers();
}

/// Zeroes `Bytes` of the stack below the caller, where its callees may have spilled secrets.
template <std::size_t Bytes>
ISOSIMD_NOINLINE void wipe_stack() noexcept {
  unsigned char frame[Bytes];
  wipe(frame, Bytes);
}

/// Enough stack for hashing, and for a few copies of a key of `key_size` bytes.
constexpr std::size_t stack_for_keys(std::size_t key_size = 0) { return 8192 + 8 * key_size; }

/// The protocols run their work on secrets inside this function, and field functions do not. It
/// calls work() in the processor's constant-time mode, and then wipes the registers and `Bytes` of
/// stack, even if work() throws. The work is not inlined, or its spills would lie in the caller's
/// frame, which is not wiped.
template <std::size_t Bytes = stack_for_keys(), class Work>
void without_trace(Work work) {
  struct Wiper {  // NOLINT(cppcoreguidelines-special-member-functions): it is never copied
    ISOSIMD_INLINE ~Wiper() {
      clear_registers();  // First, or a signal could save them on the stack after the wipe.
      wipe_stack<Bytes>();
    }
  };
  const Wiper wiper;
  const ModeScope<TimingControl> modes;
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
