/// \file
/// Heap memory for secrets, which is wiped when it is freed.
#pragma once

#include <isosimd/core/detail/allocation.hpp>
#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/wipe.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An allocator that wipes each block before it frees it.
template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U>
  constexpr WipingAllocator(const WipingAllocator<U>& /*other*/) noexcept {}

  [[nodiscard]] T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_aligned(count * sizeof(T), alignof(T)));
  }
  void deallocate(T* memory, std::size_t count) noexcept {
    wipe(static_cast<void*>(memory), count * sizeof(T));
    free_aligned(memory);
  }

  friend bool operator==(const WipingAllocator&, const WipingAllocator&) = default;
};

/// A vector that wipes its old memory when it grows or is destroyed. Use it also for elements that
/// hold SIMD registers, for which `std::vector` would call the aligned `operator new`.
template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;

/// Uninitialised bytes that the destructor wipes. The default alignment suits any SIMD register,
/// and starts a cache line.
class SecretBlock {
 public:
  explicit SecretBlock(std::size_t size, std::size_t alignment = 64)
      : size_(size), bytes_(allocate_aligned(size, alignment)) {}
  SecretBlock(const SecretBlock&) = delete;
  SecretBlock& operator=(const SecretBlock&) = delete;
  ~SecretBlock() {
    wipe(bytes_, size_);
    free_aligned(bytes_);
  }

  [[nodiscard]] void* data() const { return bytes_; }

 private:
  std::size_t size_;
  void* bytes_;
};

/// One `T` on the heap, wiped on destruction. It is for scratch that is too large for the stack.
template <class T>
class Workspace {
 public:
  template <class... Arguments>
  explicit Workspace(Arguments&&... arguments)
      : block_(sizeof(T), alignof(T) > 64 ? alignof(T) : 64),
        value_(::new(block_.data()) T(std::forward<Arguments>(arguments)...)) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() { value_->~T(); }

  T& operator*() noexcept { return *value_; }
  const T& operator*() const noexcept { return *value_; }
  T* operator->() noexcept { return value_; }
  const T* operator->() const noexcept { return value_; }

 private:
  SecretBlock block_;
  T* value_;
};

/// Hands out consecutive arrays from one block. With a null block it only adds up their sizes.
class Arena {
 public:
  explicit Arena(void* block) : block_(static_cast<unsigned char*>(block)) {}

  /// Points `array` at `count` elements whose bytes are all zero.
  template <class T>
  void take(T*& array, std::size_t count) {
    static_assert(std::is_trivially_copy_constructible_v<T> && alignof(T) <= 64);
    array = static_cast<T*>(take_bytes(count * sizeof(T)));
  }

  [[nodiscard]] std::size_t used() const { return used_; }

 private:
  ISOSIMD_NOINLINE void* take_bytes(std::size_t size) {
    void* const start = block_ != nullptr ? std::memset(block_ + used_, 0, size) : nullptr;
    used_ += (size + 63) / 64 * 64;
    return start;
  }

  unsigned char* block_;
  std::size_t used_ = 0;
};

/// One wiped block for all the arrays of a workspace whose sizes are known only at run time.
class Arrays {
 public:
  /// Calls allocate(Arena&) twice: first to measure the block, and then to hand out the arrays.
  template <class Allocate>
  explicit Arrays(Allocate allocate) : block_(bytes_taken(allocate, nullptr)) {
    bytes_taken(allocate, block_.data());
  }

 private:
  template <class Allocate>
  ISOSIMD_NOINLINE static std::size_t bytes_taken(Allocate& allocate, void* block) {
    Arena arena(block);
    allocate(arena);
    return arena.used();
  }

  SecretBlock block_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
