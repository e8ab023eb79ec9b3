/// \file
/// Memory for secrets, which is wiped when it dies.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iosfwd>
#include <isosimd/core/config.hpp>
#include <isosimd/core/constant_time.hpp>
#include <isosimd/core/declassify.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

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
  std::array<std::uint8_t, Bytes> frame;
  wipe(frame.data(), frame.size());
}

/// Calls work(), and then wipes the `Bytes` of stack that it may have used, even if it throws. The
/// work stays out of line, or its spills would lie in the caller's frame, above the wiped part.
template <std::size_t Bytes = 8192, class Work>
void without_trace(Work work) {
  struct Wiper {  // NOLINT(cppcoreguidelines-special-member-functions): it is never copied
    ISOSIMD_INLINE ~Wiper() { wipe_stack<Bytes>(); }
  };
  const Wiper wiper;
  [&]() ISOSIMD_NOINLINE { work(); }();
}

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

/// One `T` on the heap, wiped when it dies: scratch that is too large for a small stack.
template <class T>
class Workspace {
 public:
  template <class... Arguments>
  explicit Workspace(Arguments&&... arguments) : memory_(WipingAllocator<T>().allocate(1)) {
    std::construct_at(memory_.get(), std::forward<Arguments>(arguments)...);
  }
  Workspace(const Workspace&) = delete;
  Workspace(Workspace&&) noexcept = default;
  Workspace& operator=(const Workspace&) = delete;
  Workspace& operator=(Workspace&&) = delete;
  ~Workspace() {
    if (memory_) std::destroy_at(memory_.get());
  }

  T& operator*() noexcept { return *memory_; }
  const T& operator*() const noexcept { return *memory_; }
  T* operator->() noexcept { return memory_.get(); }
  const T* operator->() const noexcept { return memory_.get(); }

 private:
  struct Release {
    void operator()(T* memory) const noexcept { WipingAllocator<T>().deallocate(memory, 1); }
  };
  std::unique_ptr<T, Release> memory_;
};

}  // namespace detail

/// A `std::array` of bytes that wipes itself, compares in constant time and prints as `<secret>`.
template <std::size_t N>
class SecretBytes : public std::array<std::uint8_t, N> {
  using Array = std::array<std::uint8_t, N>;

 public:
  /// All zero.
  SecretBytes() noexcept : Array{} {}
  /// A copy of `bytes`.
  SecretBytes(const Array& bytes) noexcept : Array(bytes) {}
  /// A copy of `bytes`.
  explicit SecretBytes(std::span<const std::uint8_t, N> bytes) noexcept : Array{} {
    std::copy(bytes.begin(), bytes.end(), this->begin());
  }
  /// @{
  /// Copies. Each one wipes itself.
  SecretBytes(const SecretBytes&) = default;
  SecretBytes(SecretBytes&&) noexcept = default;
  SecretBytes& operator=(const SecretBytes&) = default;
  SecretBytes& operator=(SecretBytes&&) noexcept = default;
  /// @}
  ~SecretBytes() { detail::wipe(this->data(), N); }

  /// Compares in constant time. Only the verdict becomes public.
  friend bool operator==(const SecretBytes& a, const Array& b) noexcept {
    return declassify(detail::bytes_equal_mask(a, b)) != 0;
  }
  /// Compares in constant time. Only the verdict becomes public.
  friend bool operator==(const SecretBytes& a, const SecretBytes& b) noexcept {
    return a == static_cast<const Array&>(b);
  }
  /// Ordering would reveal where two secrets first differ.
  friend void operator<=>(const SecretBytes&, const Array&) = delete;
  /// Ordering would reveal where two secrets first differ.
  friend void operator<=>(const SecretBytes&, const SecretBytes&) = delete;

  /// Prints `<secret>`. Test frameworks and loggers prefer this to printing the elements.
  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                                      const SecretBytes& /*secret*/) {
    return stream << "<secret>";
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET

/// \cond
template <std::size_t N>
struct std::tuple_size<isosimd::SecretBytes<N>> : std::integral_constant<std::size_t, N> {};
template <std::size_t I, std::size_t N>
struct std::tuple_element<I, isosimd::SecretBytes<N>> : std::type_identity<std::uint8_t> {};
/// \endcond
