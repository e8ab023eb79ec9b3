// Spreading jobs over threads, when memory runs out and when a thread is cancelled.
#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/random.hpp>

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <catch2/catch.hpp>
#include <new>
#include <stdexcept>
#include <vector>

using namespace isosimd;

namespace {

void wait_until(const auto& condition) {
  for (int wait = 0; wait < 20'000 && !condition(); ++wait) usleep(1000);
}

/// Each of `runs` counts its job's completions. Helpers throw, and the caller waits for one to.
template <class Exception>
void run_with_failing_helpers(std::vector<std::atomic<int>>& runs, const Exception& exception) {
  const pthread_t caller = pthread_self();
  std::atomic<bool> thrown = false;
  detail::parallel_for(runs.size(), 4, [&](std::size_t job) {
    if (pthread_equal(pthread_self(), caller) == 0) {
      thrown = true;
      throw exception;
    }
    wait_until([&] { return thrown.load(); });
    ++runs[job];
  });
  REQUIRE(thrown);
}

bool each_ran_once(const std::vector<std::atomic<int>>& runs) {
  return std::ranges::all_of(runs, [](const auto& count) { return count == 1; });
}

}  // namespace

TEST_CASE("parallel_for runs each job once, with or without threads") {
  std::vector<std::atomic<int>> runs(GENERATE(as<std::size_t>(), 0, 1, 2, 100));
  detail::parallel_for(runs.size(), GENERATE(0U, 1U, 3U), [&](std::size_t job) { ++runs[job]; });
  CHECK(each_ran_once(runs));
}

TEST_CASE("parallel_for brings a helper's exception to the caller", "[native]") {
  std::vector<std::atomic<int>> runs(9);
  CHECK_THROWS_AS(run_with_failing_helpers(runs, std::range_error("")), std::range_error);
}

TEST_CASE("a helper that finds no memory leaves its work to the others", "[native]") {
  std::vector<std::atomic<int>> runs(9);
  run_with_failing_helpers(runs, std::bad_alloc());
  CHECK(each_ran_once(runs));
  CHECK_THROWS_AS(detail::parallel_for(9, 4, [](std::size_t) { throw std::bad_alloc(); }),
                  std::bad_alloc);
}

TEST_CASE("parallel_for runs jobs side by side", "[native]") {
  std::atomic<int> arrived = 0;
  std::atomic<int> met = 0;
  detail::parallel_for(3, 3, [&](std::size_t) {
    ++arrived;
    wait_until([&] { return arrived == 3; });
    if (arrived == 3) ++met;
  });
  CHECK(met == 3);
}

TEST_CASE("a pending cancellation waits until the library has returned", "[native]") {
  const auto cancelled = [](void* finished) -> void* {
    pthread_cancel(pthread_self());
    static std::array<std::uint8_t, 600> bytes;
    const bool drawn = SystemRandom()(bytes);
    detail::parallel_for(2, 2, [](std::size_t) { usleep(1000); });
    *static_cast<bool*>(finished) = drawn;
    pthread_testcancel();
    return nullptr;
  };
  bool finished = false;
  pthread_t thread{};
  void* outcome = nullptr;
  REQUIRE(pthread_create(&thread, nullptr, cancelled, &finished) == 0);
  pthread_join(thread, &outcome);
  CHECK(finished);
  CHECK(outcome == PTHREAD_CANCELED);
}
