/// \file
/// Branch-free predicates on words. A mask is all ones for true and zero for false.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Returns `x`, and hides its value from the optimiser. A compiler that knows that a word has only
/// two possible values may turn arithmetic on it into a branch.
[[nodiscard]] ISOSIMD_INLINE constexpr std::uint64_t opaque(std::uint64_t x) noexcept {
  if (!std::is_constant_evaluated()) asm("" : "+r"(x));
  return x;
}

/// The mask of the lowest bit of `bit`.
[[nodiscard]] ISOSIMD_INLINE constexpr std::uint64_t mask_from_bit(std::uint64_t bit) noexcept {
  return opaque(0 - opaque(bit & 1));
}

/// The mask of `x == 0`.
[[nodiscard]] ISOSIMD_INLINE constexpr std::uint64_t zero_mask(std::uint64_t x) noexcept {
  return mask_from_bit((~opaque(x) & (x - 1)) >> 63);
}

/// The mask of `a == b`.
[[nodiscard]] ISOSIMD_INLINE constexpr std::uint64_t equal_mask(std::uint64_t a,
                                                                std::uint64_t b) noexcept {
  return zero_mask(a ^ b);
}

/// The mask of `a < b`: the borrow of `a - b` (Warren, Hacker's Delight, section 2-12).
[[nodiscard]] ISOSIMD_INLINE constexpr std::uint64_t less_mask(std::uint64_t a,
                                                               std::uint64_t b) noexcept {
  return mask_from_bit(((~a & b) | (~(a ^ b) & opaque(a - b))) >> 63);
}

/// Each bit from `if_set` where `mask` has a one, and from `if_clear` elsewhere.
[[nodiscard]] ISOSIMD_INLINE constexpr std::uint64_t choose(std::uint64_t mask,
                                                            std::uint64_t if_set,
                                                            std::uint64_t if_clear) noexcept {
  // This form lets Valgrind see which operand is dropped. The shorter one with XOR does not.
  return (opaque(mask) & if_set) | (opaque(~mask) & if_clear);
}

/// The bit length of a public number, or 1 for zero. `std::bit_width` is avoided: at -O0 it is a
/// real function, and the linker would give all targets the copy of one of them.
[[nodiscard]] constexpr int bit_length_vartime(std::uint64_t x) noexcept {
  return 64 - __builtin_clzll(x | 1);
}

/// The number of leading zero bits of `x`, which must not be zero. `std::countl_zero` is avoided,
/// because it indexes a table on processors that lack the instruction.
[[nodiscard]] constexpr int leading_zeros(std::uint64_t x) noexcept {
  std::uint64_t count = 0;
  for (unsigned step = 32; step > 0; step /= 2) {
    const std::uint64_t shift = zero_mask(x >> (64 - step)) & step;
    x <<= shift;
    count += shift;
  }
  return static_cast<int>(count);
}

/// The mask of `a` and `b` holding the same bytes. Their lengths are public.
[[nodiscard]] constexpr std::uint64_t bytes_equal_mask(std::span<const std::uint8_t> a,
                                                       std::span<const std::uint8_t> b) noexcept {
  if (a.size() != b.size()) return 0;
  std::uint64_t difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    difference = opaque(difference | static_cast<std::uint64_t>(a[i] ^ b[i]));
  }
  return zero_mask(difference);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
