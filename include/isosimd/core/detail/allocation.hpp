/// \file
/// Aligned scratch memory that does not make a multithreaded server's heap grow.
///
/// The aligned `operator new` is never used: glibc cuts small fragments off each such block, which
/// stay in the threads' caches and fragment the heap, so that it grows with every call. A large
/// block is mapped, because each of glibc's per-thread heaps would keep the largest block that it
/// ever held.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/system.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The header that is stored just before an aligned block.
struct Allocation {
  void* start;
  std::size_t mapped;  ///< The length of its mapping, or 0 if it came from `operator new`.
};

/// Blocks of at least this size are mapped. Their page faults cost about 1% of the work that is
/// done on them. A hundred heaps that each keep a smaller block hold under 20 MiB.
inline constexpr std::size_t least_mapped_size = 192 * 1024;

/// `alignment` is a power of two. Throws as `operator new` does.
[[nodiscard]] ISOSIMD_NOINLINE inline void* allocate_aligned(std::size_t size,
                                                             std::size_t alignment) {
  const std::size_t padded = sizeof(Allocation) + alignment - 1 + size;
  Allocation allocation{size >= least_mapped_size ? map_pages(padded) : nullptr, padded};
  // A small block comes from the heap, and so does a large one if it cannot be mapped.
  if (allocation.start == nullptr) allocation = {::operator new(padded), 0};

  char* block = static_cast<char*>(allocation.start) + sizeof allocation;
  block += -reinterpret_cast<std::uintptr_t>(block) & (alignment - 1);
  std::memcpy(block - sizeof allocation, &allocation, sizeof allocation);
  return block;
}

ISOSIMD_NOINLINE inline void free_aligned(void* block) noexcept {
  Allocation allocation{};
  std::memcpy(&allocation, static_cast<char*>(block) - sizeof allocation, sizeof allocation);
  if (allocation.mapped != 0) {
    unmap_pages(allocation.start, allocation.mapped);
  } else {
    ::operator delete(allocation.start);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
