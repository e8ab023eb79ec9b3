/// \file
/// The contract of system.hpp on Windows. It needs only libraries that mingw-w64 links by default.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/indexed_work.hpp>
#include <isosimd/core/detail/stack_size.hpp>

#ifdef _WIN32
#include <process.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

/// The functions of windows.h, which would bring thousands of macros into the user's program. Each
/// is bound to its symbol by a label, so it cannot conflict with that header's declaration.
namespace isosimd::inline ISOSIMD_TARGET::detail::win32 {

using Dword = std::uint32_t;
using Handle = void*;

// The system's name for RtlGenRandom.
unsigned char generate_random(void* bytes, Dword size) noexcept asm("SystemFunction036");
void* virtual_alloc(void* at, std::size_t size, Dword type, Dword access) noexcept
    asm("VirtualAlloc");
int virtual_free(void* pages, std::size_t size, Dword type) noexcept asm("VirtualFree");
Dword wait_for(Handle object, Dword milliseconds) noexcept asm("WaitForSingleObject");
int close_handle(Handle object) noexcept asm("CloseHandle");
void acquire(void** lock) noexcept asm("AcquireSRWLockExclusive");
void release(void** lock) noexcept asm("ReleaseSRWLockExclusive");
int sleep_on(void** condition, void** lock, Dword milliseconds, Dword flags) noexcept
    asm("SleepConditionVariableSRW");
void wake_all(void** condition) noexcept asm("WakeAllConditionVariable");
int switch_to_thread() noexcept asm("SwitchToThread");
Handle create_timer(void* security, const wchar_t* name, Dword flags, Dword access) noexcept
    asm("CreateWaitableTimerExW");
int set_timer(Handle timer, const std::int64_t* due, std::int32_t period, void* callback,
              void* argument, int wakes_system) noexcept asm("SetWaitableTimer");
Handle current_process() noexcept asm("GetCurrentProcess");
Dword current_process_id() noexcept asm("GetCurrentProcessId");
int affinity_masks(Handle process, std::uint64_t* allowed, std::uint64_t* present) noexcept
    asm("GetProcessAffinityMask");
Dword active_processors(std::uint16_t group) noexcept asm("GetActiveProcessorCount");

inline constexpr Dword mem_commit = 0x1000, mem_reserve = 0x2000, mem_release = 0x8000;
inline constexpr Dword page_noaccess = 1, page_readwrite = 4;
inline constexpr Dword high_resolution_timer = 2, timer_all_access = 0x1f0003;
inline constexpr Dword infinite = 0xffffffff;
inline constexpr std::uint16_t all_processor_groups = 0xffff;

/// This thread's environment block (TEB), as an array of pointers.
inline void** thread_block() noexcept {
  void** block = nullptr;
  asm volatile("mov %%gs:0x30, %0" : "=r"(block));
  return block;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::win32

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Windows cancels no thread.
struct [[maybe_unused]] Uncancellable {};

[[nodiscard]] inline bool fill_with_entropy(std::span<std::uint8_t> bytes) noexcept {
  constexpr std::size_t most = std::size_t{1} << 30;  // The call's size has 32 bits.
  while (!bytes.empty()) {
    const std::size_t size = bytes.size() < most ? bytes.size() : most;
    if (win32::generate_random(bytes.data(), static_cast<win32::Dword>(size)) == 0) return false;
    bytes = bytes.subspan(size);
  }
  return true;
}

inline void* map_pages(std::size_t size) noexcept {
  using namespace win32;
  return virtual_alloc(nullptr, size, mem_reserve | mem_commit, page_readwrite);
}

inline void unmap_pages(void* pages, std::size_t /*size*/) noexcept {
  win32::virtual_free(pages, 0, win32::mem_release);
}

/// A stack with guard pages below it. All of it is committed at once, so it cannot fail to grow.
class MappedStack {
 public:
  /// Maps at least `size` bytes. `is_mapped` tells whether that succeeded.
  explicit MappedStack(std::size_t size) noexcept : size_(stack_size_for(size)) {
    using namespace win32;
    memory_ = virtual_alloc(nullptr, stack_guard_size + size_, mem_reserve, page_noaccess);
    is_mapped_ =
        memory_ != nullptr && virtual_alloc(bottom(), size_, mem_commit, page_readwrite) != nullptr;
  }
  MappedStack(const MappedStack&) = delete;
  MappedStack& operator=(const MappedStack&) = delete;
  ~MappedStack() {
    if (memory_ != nullptr) unmap_pages(memory_, stack_guard_size + size_);
  }

  [[nodiscard]] bool is_mapped() const noexcept { return is_mapped_; }
  [[nodiscard]] char* bottom() const noexcept {
    return static_cast<char*>(memory_) + stack_guard_size;
  }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }

 private:
  std::size_t size_;
  void* memory_ = nullptr;
  bool is_mapped_ = false;
};

/// Puts a stack's limits into the thread's block for the length of a scope, as a switch of fibers
/// does. Stack probes read them, and Windows delivers no exception to a frame outside them. The
/// scope must lie on the new stack: while the old one is in use, it needs its own limits to grow.
class StackInUse {
 public:
  explicit StackInUse(const MappedStack& stack) noexcept
      : base_(stack.bottom() + stack.size()),
        limit_(stack.bottom()),
        allocation_(stack.bottom() - stack_guard_size) {
    swap_limits();
  }
  StackInUse(const StackInUse&) = delete;
  StackInUse& operator=(const StackInUse&) = delete;
  ~StackInUse() { swap_limits(); }

 private:
  void swap_limits() noexcept {
    void** const block = win32::thread_block();
    std::swap(handlers_, block[0]);             // ExceptionList
    std::swap(base_, block[0x08 / 8]);          // StackBase
    std::swap(limit_, block[0x10 / 8]);         // StackLimit
    std::swap(allocation_, block[0x1478 / 8]);  // DeallocationStack
    asm volatile("" : : : "memory");
  }

  /// An empty list. Wine keeps handlers there, and orders them by their addresses on the stack.
  void* handlers_ = reinterpret_cast<void*>(~std::uintptr_t{0});
  void* base_;
  void* limit_;
  void* allocation_;
};

/// Windows commits a stack of the size that it is given. So a lack of memory keeps the thread from
/// starting, and cannot overflow its stack later.
class Thread {
 public:
  Thread(IndexedWork work, std::size_t index) noexcept
      : work_(work),
        index_(index),
        handle_(reinterpret_cast<win32::Handle>(
            ::_beginthreadex(nullptr, least_stack_size, &run, this, 0, nullptr))) {}

  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() {
    if (!started()) return;
    win32::wait_for(handle_, win32::infinite);
    win32::close_handle(handle_);
  }

  [[nodiscard]] bool started() const noexcept { return handle_ != nullptr; }

 private:
  static unsigned run(void* self) noexcept {
    static_cast<Thread*>(self)->work_(static_cast<Thread*>(self)->index_);
    return 0;
  }

  IndexedWork work_;
  std::size_t index_;
  win32::Handle handle_;
};

class Mutex {
 public:
  void lock() noexcept { win32::acquire(&lock_); }
  void unlock() noexcept { win32::release(&lock_); }

 private:
  friend class ConditionVariable;
  void* lock_ = nullptr;  ///< An SRWLOCK.
};

class ConditionVariable {
 public:
  void wait(Mutex& held) noexcept { win32::sleep_on(&condition_, &held.lock_, win32::infinite, 0); }
  void wake_all() noexcept { win32::wake_all(&condition_); }

 private:
  void* condition_ = nullptr;  ///< A CONDITION_VARIABLE.
};

inline void yield_core() noexcept { win32::switch_to_thread(); }

/// `Sleep` would wait for the next tick of the clock, up to 16 ms. Without a timer, this only
/// yields.
inline void sleep_microseconds(std::size_t count) noexcept {
  using namespace win32;
  const Handle timer = create_timer(nullptr, nullptr, high_resolution_timer, timer_all_access);
  if (timer == nullptr) return yield_core();
  const std::int64_t due = -10 * static_cast<std::int64_t>(count);  // From now, in units of 100 ns.
  if (set_timer(timer, &due, 0, nullptr, nullptr, 0) != 0) wait_for(timer, infinite);
  close_handle(timer);
}

/// A new thread gets the affinity of the process. A mask describes one group of at most 64 cores,
/// so it counts only if it excludes some.
inline unsigned available_cores() noexcept {
  using namespace win32;
  std::uint64_t allowed = 0;
  std::uint64_t present = 0;
  if (affinity_masks(current_process(), &allowed, &present) != 0 && allowed != present)
    return static_cast<unsigned>(__builtin_popcountll(allowed));
  const Dword all = active_processors(all_processor_groups);
  return all > 1 ? all : 1;
}

inline std::uint64_t process_id() noexcept { return win32::current_process_id(); }

// Windows has no `fork`.
inline unsigned forks_so_far() noexcept { return 0; }
[[nodiscard]] inline bool around_forks(void (* /*before*/)(), void (* /*after*/)()) noexcept {
  return true;
}

/// Throwing uses thread-local data of the C++ runtime. mingw-w64's libstdc++ emulates such data: it
/// allocates it on each thread's first use, and ends the process if it cannot.
inline bool first_throw_may_allocate() noexcept {
#if defined(__cpp_exceptions) && defined(__GLIBCXX__)
  return true;
#else
  return false;
#endif
}

inline bool saves_avx512_registers(unsigned xcr0) noexcept { return (xcr0 & 0xe0) == 0xe0; }

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
