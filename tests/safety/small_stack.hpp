// A thread with a 128 KiB stack, which can be read once the thread has used it.
#pragma once

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace test {

class SmallStack {
 public:
  using Words = std::vector<std::uint64_t>;

  SmallStack()
      : memory_(mmap(nullptr, guard + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    REQUIRE(mprotect(bottom(), size, PROT_READ | PROT_WRITE) == 0);
  }
  SmallStack(const SmallStack&) = delete;
  SmallStack& operator=(const SmallStack&) = delete;
  ~SmallStack() { munmap(memory_, guard + size); }

  /// Runs the work, which crashes if it overflows, and returns the words that it left behind.
  Words run(const std::function<void()>& work) {
    std::fill_n(bottom(), size / 8, 0);
    Words left(size / 8);
    std::function<void()> body = [&] {
      work();
      const volatile std::uint64_t* const words = bottom();
      for (std::size_t i = 0; words + i < __builtin_frame_address(0); ++i) left[i] = words[i];
    };
    const auto start = [](void* function) -> void* {
      (*static_cast<std::function<void()>*>(function))();
      return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstack(&attributes, bottom(), size) == 0);
    pthread_t thread{};
    REQUIRE(pthread_create(&thread, &attributes, start, &body) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return left;
  }

  /// How many words differ between what work(0) and work(1) leave. Addresses and short numbers of
  /// either sign do not count: the allocator leaves those.
  std::size_t traces(const std::function<void(std::size_t)>& work) {
    const Words first = run([&] { work(0); });
    const Words second = run([&] { work(1); });
    const auto is_data = [](std::uint64_t x) {
      return x >> 20 != 0 && ~x >> 32 != 0 && (x >> 44 == 0 || x >> 48 != 0);
    };
    std::size_t count = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (first[i] != second[i] && is_data(first[i]) && is_data(second[i])) ++count;
    }
    return count;
  }

 private:
  static constexpr std::size_t size = 128 * 1024;
  static constexpr std::size_t guard = 1024 * 1024;  ///< No frame can jump over it.

  std::uint64_t* bottom() { return static_cast<std::uint64_t*>(memory_) + guard / 8; }

  void* memory_;
};

}  // namespace test
