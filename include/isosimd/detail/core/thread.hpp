/// \file
/// One thread, with a stack that goes back to the system when it ends.
#pragma once

#include <isosimd/detail/core/cancellation.hpp>
#include <isosimd/detail/core/config.hpp>

#include <pthread.h>
#include <sys/mman.h>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A callable that lies elsewhere and takes an index. It spares each caller its own copy of the
/// code that runs threads.
class IndexedWork {
 public:
  template <class Body>
  IndexedWork(const Body& body)  // NOLINT(google-explicit-constructor): it stands for the callable
      : body_(&body),
        call_([](const void* erased, std::size_t i) { (*static_cast<const Body*>(erased))(i); }) {}

  void operator()(std::size_t index) const { call_(body_, index); }

 private:
  const void* body_;
  void (*call_)(const void*, std::size_t);
};

/// Runs work(index), which must not throw, and joins when it dies. Unlike `std::jthread`, it
/// reports a failure to start without an exception. The stack is its own mapping: the C library
/// would keep one of its making for reuse, when the caller may need that memory.
class Thread {
 public:
  /// The stack has at least `stack_size` bytes, beside what a thread gets by default.
  Thread(IndexedWork work, std::size_t index, std::size_t stack_size = 0) noexcept
      : work_(work), index_(index) {
    pthread_attr_t attributes;
    if (::pthread_attr_init(&attributes) != 0) return;
    std::size_t usual = 0;
    ::pthread_attr_getstacksize(&attributes, &usual);
    mapped_ =
        guard + (stack_size + (usual > least_stack ? usual : least_stack) + guard) / guard * guard;
    memory_ = ::mmap(nullptr, mapped_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    started_ = memory_ != MAP_FAILED && ::mprotect(memory_, guard, PROT_NONE) == 0 &&
               ::pthread_attr_setstack(&attributes, static_cast<char*>(memory_) + guard,
                                       mapped_ - guard) == 0 &&
               ::pthread_create(&handle_, &attributes, &run, this) == 0;
    ::pthread_attr_destroy(&attributes);
  }

  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() {
    const Uncancellable uncancellable;
    if (started_) ::pthread_join(handle_, nullptr);
    if (memory_ != MAP_FAILED) ::munmap(memory_, mapped_);
  }

  /// If not, the work never runs.
  [[nodiscard]] bool started() const noexcept { return started_; }

 private:
  /// A multiple of every page size.
  static constexpr std::size_t guard = 64 * 1024;
  /// musl's default is 128 KiB, which an unoptimised build would overflow.
  static constexpr std::size_t least_stack = 2 * 1024 * 1024;

  static void* run(void* self) noexcept {
    static_cast<Thread*>(self)->work_(static_cast<Thread*>(self)->index_);
    return nullptr;
  }

  IndexedWork work_;
  std::size_t index_;
  void* memory_ = MAP_FAILED;
  std::size_t mapped_ = 0;
  pthread_t handle_{};
  bool started_ = false;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
