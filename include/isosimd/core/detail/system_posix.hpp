/// \file
/// The contract of system.hpp on Linux, macOS and the BSDs.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/indexed_work.hpp>
#include <isosimd/core/detail/stack_size.hpp>

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#if defined(__APPLE__)
#include <sys/random.h>  // Everywhere else, getentropy is in unistd.h.
#include <sys/sysctl.h>
#elif defined(__aarch64__) && __has_include(<sys/auxv.h>)
#include <sys/auxv.h>
#endif

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Defers a thread's cancellation to the caller's next cancellation point. A cancellation unwinds
/// the stack, which aborts the process at a `noexcept` function or a `catch (...)`.
class Uncancellable {
 public:
  Uncancellable() noexcept { ::pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state_); }
  Uncancellable(const Uncancellable&) = delete;
  Uncancellable& operator=(const Uncancellable&) = delete;
  ~Uncancellable() { ::pthread_setcancelstate(state_, &state_); }

 private:
  int state_ = PTHREAD_CANCEL_ENABLE;
};

[[nodiscard]] inline bool fill_with_entropy(std::span<std::uint8_t> bytes) noexcept {
  const Uncancellable uncancellable;
  while (!bytes.empty()) {
    const std::size_t size = bytes.size() < 256 ? bytes.size() : 256;  // getentropy's limit
    if (::getentropy(bytes.data(), size) != 0) return false;
    bytes = bytes.subspan(size);
  }
  return true;
}

inline void* map_with_flags(std::size_t size, int flags) noexcept {
  void* const pages =
      ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | flags, -1, 0);
  return pages != MAP_FAILED ? pages : nullptr;
}

/// The wipe writes to every page, and `MAP_POPULATE` is 40% faster than a fault for each one.
inline void* map_pages(std::size_t size) noexcept {
#ifdef MAP_POPULATE
  return map_with_flags(size, MAP_POPULATE);
#else
  return map_with_flags(size, 0);
#endif
}

inline void unmap_pages(void* pages, std::size_t size) noexcept { ::munmap(pages, size); }

/// A stack with guard pages below it. Only the pages that are touched take memory.
class MappedStack {
 public:
  /// Maps at least `size` bytes. `is_mapped` tells whether that succeeded.
  explicit MappedStack(std::size_t size) noexcept
      : size_(stack_size_for(size)),
        memory_(map_with_flags(stack_guard_size + size_, flags)),
        is_mapped_(memory_ != nullptr && ::mprotect(memory_, stack_guard_size, PROT_NONE) == 0) {}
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
#if defined(__OpenBSD__) || defined(__linux__)
  /// OpenBSD requires `MAP_STACK` of every stack. On Linux it keeps huge pages off the mapping.
  static constexpr int flags = MAP_STACK;
#else
  static constexpr int flags = 0;
#endif

  std::size_t size_;
  void* memory_;
  bool is_mapped_;
};

/// These systems need not be told.
struct StackInUse {
  explicit StackInUse(const MappedStack& /*stack*/) noexcept {}
};

/// Unlike `std::jthread`, it reports a failure to start without an exception. It maps its own
/// stack, because glibc would cache one that it had made, and so hold memory that the caller may
/// need.
class Thread {
 public:
  Thread(IndexedWork work, std::size_t index) noexcept
      : work_(work), index_(index), stack_(usual_stack_size()) {
    pthread_attr_t attributes;
    if (!stack_.is_mapped() || ::pthread_attr_init(&attributes) != 0) return;
    started_ = ::pthread_attr_setstack(&attributes, stack_.bottom(), stack_.size()) == 0 &&
               ::pthread_create(&handle_, &attributes, &run, this) == 0;
    ::pthread_attr_destroy(&attributes);
  }

  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() {
    const Uncancellable uncancellable;
    if (started_) ::pthread_join(handle_, nullptr);
  }

  [[nodiscard]] bool started() const noexcept { return started_; }

 private:
  static std::size_t usual_stack_size() noexcept {
    std::size_t size = 0;
    if (pthread_attr_t attributes; ::pthread_attr_init(&attributes) == 0) {
      ::pthread_attr_getstacksize(&attributes, &size);
      ::pthread_attr_destroy(&attributes);
    }
    return size;
  }

  static void* run(void* self) noexcept {
    static_cast<Thread*>(self)->work_(static_cast<Thread*>(self)->index_);
    return nullptr;
  }

  IndexedWork work_;
  std::size_t index_;
  MappedStack stack_;
  pthread_t handle_{};
  bool started_ = false;
};

class Mutex {
 public:
  void lock() noexcept { ::pthread_mutex_lock(&mutex_); }
  void unlock() noexcept { ::pthread_mutex_unlock(&mutex_); }

 private:
  friend class ConditionVariable;
  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
};

class ConditionVariable {
 public:
  ConditionVariable() = default;
  ConditionVariable(const ConditionVariable&) = delete;
  ConditionVariable& operator=(const ConditionVariable&) = delete;
  ~ConditionVariable() { ::pthread_cond_destroy(&condition_); }

  void wait(Mutex& held) noexcept { ::pthread_cond_wait(&condition_, &held.mutex_); }
  void wake_all() noexcept { ::pthread_cond_broadcast(&condition_); }

 private:
  pthread_cond_t condition_ = PTHREAD_COND_INITIALIZER;
};

inline void yield_core() noexcept { ::sched_yield(); }

/// The count is below a million.
inline void sleep_microseconds(std::size_t count) noexcept {
  const std::timespec duration{0, 1000 * static_cast<long>(count)};
  ::nanosleep(&duration, nullptr);
}

/// A new thread inherits the affinity of this one.
inline unsigned available_cores() noexcept {
#if defined(__linux__) && defined(CPU_COUNT)
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  const long online = ::sysconf(_SC_NPROCESSORS_ONLN);
  return online > 1 ? static_cast<unsigned>(online) : 1;
}

inline std::uint64_t process_id() noexcept { return static_cast<std::uint64_t>(::getpid()); }

/// How many forks separate this process from the one that first called this function.
inline unsigned forks_so_far() noexcept {
  static constinit std::atomic<unsigned> forks = 0;
  static pthread_once_t registered = PTHREAD_ONCE_INIT;
  ::pthread_once(&registered, [] { ::pthread_atfork(nullptr, nullptr, [] { ++forks; }); });
  return forks;
}

/// Makes every `fork` call before(), and then after() in both processes. Returns false if there is
/// no memory for that.
[[nodiscard]] inline bool around_forks(void (*before)(), void (*after)()) noexcept {
  return ::pthread_atfork(before, after, after) == 0;
}

/// Throwing uses thread-local data of the C++ runtime. If `dlopen` loaded that runtime, glibc
/// allocates the data on each thread's first use, and ends the process if it cannot. This never
/// affects code that is compiled for an executable.
inline bool first_throw_may_allocate() noexcept {
#if defined(__cpp_exceptions) && defined(__GLIBC__) && defined(__PIC__) && !defined(__PIE__)
  return true;
#else
  return false;
#endif
}

#ifdef __APPLE__
inline bool has_hardware_feature(const char* name) noexcept {
  int has = 0;
  std::size_t size = sizeof has;
  return ::sysctlbyname(name, &has, &size, nullptr, 0) == 0 && has != 0;
}
#endif

#if defined(__x86_64__) && defined(__APPLE__)
/// macOS enables AVX-512 for a thread at its first such instruction, so XCR0 does not show it.
/// Before Darwin 21.3 (macOS 12.2), a signal could corrupt the mask registers (Go's issue 49233).
inline bool saves_avx512_registers(unsigned /*xcr0*/) noexcept {
  char release[32]{};
  std::size_t size = sizeof release - 1;
  if (::sysctlbyname("kern.osrelease", release, &size, nullptr, 0) != 0) return false;
  char* dot = nullptr;
  const long major = std::strtol(release, &dot, 10);
  const long minor = *dot == '.' ? std::strtol(dot + 1, nullptr, 10) : 0;
  return (major > 21 || (major == 21 && minor >= 3)) && has_hardware_feature("hw.optional.avx512f");
}
#elif defined(__x86_64__)
/// Bits 5 to 7 stand for the three parts of that state.
inline bool saves_avx512_registers(unsigned xcr0) noexcept { return (xcr0 & 0xe0) == 0xe0; }
#elif defined(__aarch64__)
/// Whether the system reports FEAT_DIT. Without it, an access to the register traps.
inline bool has_data_independent_timing() {
#if defined(__APPLE__)
  return has_hardware_feature("hw.optional.arm.FEAT_DIT");
#elif defined(__linux__)
  return (::getauxval(AT_HWCAP) >> 24 & 1) != 0;  // HWCAP_DIT
#elif defined(AT_HWCAP) && defined(HWCAP_DIT)
  unsigned long features = 0;
  return ::elf_aux_info(AT_HWCAP, &features, sizeof features) == 0 && (features & HWCAP_DIT) != 0;
#else
  return false;
#endif
}

/// False if the system says that the processor has no SVE.
inline bool may_have_sve() noexcept {
#ifdef __linux__
  return (::getauxval(AT_HWCAP) >> 22 & 1) != 0;  // HWCAP_SVE
#else
  return true;
#endif
}
#endif

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
