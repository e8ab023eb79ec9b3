/// \file
/// Heap memory for secrets, which is wiped when it dies.
#pragma once

#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/core/wipe.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `std::allocator`, wiping whatever it takes back.
template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U>
  constexpr WipingAllocator(const WipingAllocator<U>& /*other*/) noexcept {}

  [[nodiscard]] T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* memory, std::size_t count) noexcept {
    wipe(static_cast<void*>(memory), count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }

  friend bool operator==(const WipingAllocator&, const WipingAllocator&) = default;
};

/// A vector that leaves nothing behind when it grows or dies.
template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;

/// Uninitialised bytes, aligned for any vector and apart from other threads' cache lines.
class SecretBlock {
 public:
  explicit SecretBlock(std::size_t size, std::size_t alignment = 64)
      : size_(size), alignment_{alignment}, bytes_(::operator new(size, alignment_)) {}
  SecretBlock(const SecretBlock&) = delete;
  SecretBlock& operator=(const SecretBlock&) = delete;
  ~SecretBlock() {
    wipe(bytes_, size_);
    ::operator delete(bytes_, alignment_);
  }

  [[nodiscard]] void* data() const { return bytes_; }

 private:
  std::size_t size_;
  std::align_val_t alignment_;
  void* bytes_;
};

/// One `T` on the heap, wiped when it dies: scratch that is too large for a small stack.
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

/// Cuts a block into arrays. Without a block it only measures how large one would have to be.
class Carver {
 public:
  explicit Carver(void* block) : block_(static_cast<unsigned char*>(block)) {}

  /// `array` becomes `count` elements whose bytes are all zero.
  template <class T>
  void take(T*& array, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 64);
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

/// One block for all the arrays of a workspace whose sizes are known only at run time.
class Arrays {
 public:
  /// Calls carve(Carver&) twice: to measure, and then to hand out the arrays.
  template <class Carve>
  explicit Arrays(Carve carve) : block_(carved(carve, nullptr)) {
    carved(carve, block_.data());
  }

 private:
  template <class Carve>
  ISOSIMD_NOINLINE static std::size_t carved(Carve& carve, void* block) {
    Carver carver(block);
    carve(carver);
    return carver.used();
  }

  SecretBlock block_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
