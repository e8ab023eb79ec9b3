// Valgrind's Memcheck as a tracker of secrets: they are marked as uninitialised, so it reports each
// branch and address that depends on one. Without -DISOSIMD_VALGRIND nothing is tracked.
#pragma once

#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <vector>

#ifdef ISOSIMD_VALGRIND
#include <valgrind/memcheck.h>
#endif

namespace test {

inline void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "it is not true that %s\n", claim);
  std::exit(1);
}

#ifdef ISOSIMD_VALGRIND

inline void taint(std::span<std::uint8_t> bytes) {
  static_cast<void>(VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size()));
}

/// Makes a secret public, once it is known that the taint reached it and was not dropped.
inline void reveal(std::span<std::uint8_t> bytes) {
  std::vector<std::uint8_t> tainted(bytes.size());
  require(VALGRIND_GET_VBITS(bytes.data(), tainted.data(), bytes.size()) == 1,
          "this program runs under Memcheck");
  require(std::ranges::max(tainted) != 0, "a secret is still tainted");
  static_cast<void>(VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size()));
}

/// Heap blocks begin untainted and must end so: Memcheck reports one that was not wiped.
inline void* allocate(std::size_t size, std::size_t alignment) {
  void* block = memalign(alignment, size);
  require(block != nullptr, "there is enough memory");
  return std::memset(block, 0, size);
}

[[gnu::noinline]] inline void release(void* block) {
  static_cast<void>(VALGRIND_CHECK_MEM_IS_DEFINED(block, malloc_usable_size(block)));
  std::free(block);
}

#else

inline void taint(std::span<std::uint8_t> /*bytes*/) {}
inline void reveal(std::span<std::uint8_t> /*bytes*/) {}

#endif

}  // namespace test

#ifdef ISOSIMD_VALGRIND
void* operator new(std::size_t size) { return test::allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return test::allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
void operator delete(void* block) noexcept { test::release(block); }
void operator delete(void* block, std::size_t) noexcept { test::release(block); }
void operator delete(void* block, std::align_val_t) noexcept { test::release(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { test::release(block); }
#endif
