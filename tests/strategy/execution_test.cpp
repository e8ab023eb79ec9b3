/// \file
/// The executor on real threads: enough cores, too few, and none to be had.
#include <isosimd/schedule/executor.hpp>
#include <isosimd/schedule/plan.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <pthread.h>
#include <sched.h>

#include <catch2/catch.hpp>
#include <chrono>
#include <ctime>
#include <thread>

#include "fixtures.hpp"
#include "model.hpp"

using namespace isosimd;
using namespace isosimd::strategy_test;

namespace {

Schedule schedule_for(std::size_t cores, Method method = Method::list) {
  StepCosts costs = table4;
  costs.ladder = costs.multiplication;
  const Workload workload{std::vector<StepCosts>(48, costs), cores, {3, true}};
  return plan(optimal_strategy(48, costs, {cores}), workload, method).schedule;
}

/// Gives the core away inside jobs, so that the threads interleave even on one core.
struct YieldingChain : ModelChain {
  using ModelChain::ModelChain;
  void push(std::span<const Task> tasks) {
    if (tasks[0].step % 16 == 0) std::this_thread::sleep_for(std::chrono::microseconds(1));
    ModelChain::push(tasks);
  }
};

template <class Chain = YieldingChain>
void check_execution(const Schedule& schedule, Threads threads) {
  Chain chain(schedule);
  execute(schedule, chain, threads);
  REQUIRE(chain.faults() == 0);
  REQUIRE(chain.result() == ModelChain::expected(schedule));
}

}  // namespace

TEST_CASE("any number of threads gives the same result", "[strategy][native]") {
  const auto cores = GENERATE(range<std::size_t>(2, 5));
  const auto method = GENERATE(Method::pcp, Method::pcs, Method::vector_pcs, Method::list);
  const Schedule schedule = schedule_for(cores, method);
  for (unsigned threads = 0; threads <= 5; ++threads) check_execution(schedule, {threads});
}

TEST_CASE("the cores' jobs really run at the same time", "[strategy][native]") {
  // Each ladder waits for the other to start, which one thread alone would do in vain.
  struct MeetingChain : ModelChain {
    using ModelChain::ModelChain;
    void ladder(std::size_t point) {
      ++started;
      for (int naps = 0; started < 2 && naps < 30'000; ++naps) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      if (started == 2) ModelChain::ladder(point);
    }
    std::atomic<int> started = 0;
  };
  check_execution<MeetingChain>(schedule_for(2), Threads{2});
}

TEST_CASE("threads sleep while another is held up in a job", "[strategy][native]") {
  struct StalledChain : ModelChain {
    using ModelChain::ModelChain;
    void make_isogeny(std::size_t step) {
      if (step == 20) std::this_thread::sleep_for(std::chrono::milliseconds(600));
      ModelChain::make_isogeny(step);
    }
  };
  const Schedule schedule = schedule_for(4);
  const std::clock_t before = std::clock();
  check_execution<StalledChain>(schedule, Threads{4});
  // Processor time, which other programs do not add to. One spinning thread would use 0.6 s.
  CHECK(std::clock() - before < CLOCKS_PER_SEC * 3 / 10);
}

TEST_CASE("no thread waits for a job that has thrown", "[strategy][native]") {
  struct FailingChain : ModelChain {
    using ModelChain::ModelChain;
    void make_isogeny(std::size_t step) {
      if (step == 20) throw std::bad_alloc();
      ModelChain::make_isogeny(step);
    }
  };
  const Schedule schedule = schedule_for(4);
  FailingChain chain(schedule);
  CHECK_THROWS_AS(execute(schedule, chain, Threads{4}), std::bad_alloc);
}

#ifdef __GLIBC__
TEST_CASE("four threads finish on one core", "[strategy][native]") {
  const Schedule schedule = schedule_for(4);
  YieldingChain chain(schedule);
  unsigned cores = 0;
  std::thread([&] {
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(::sched_getcpu()), &one);
    ::sched_setaffinity(0, sizeof one, &one);
    cores = detail::available_cores();
    execute(schedule, chain, Threads{4});
  }).join();
  CHECK(cores == 1);
  CHECK(chain.faults() == 0);
  CHECK(chain.result() == ModelChain::expected(schedule));
}

TEST_CASE("the caller does every job when no thread can be started", "[strategy][native]") {
  const Schedule schedule = schedule_for(4);
  ModelChain chain(schedule);
  pthread_attr_t usual;
  pthread_attr_t impossible;
  REQUIRE(::pthread_getattr_default_np(&usual) == 0);
  ::pthread_attr_init(&impossible);
  ::pthread_attr_setstacksize(&impossible, std::size_t{1} << 60U);
  REQUIRE(::pthread_setattr_default_np(&impossible) == 0);
  const bool started = detail::Thread([](std::size_t) {}, 0).started();
  execute(schedule, chain, Threads{4});
  ::pthread_setattr_default_np(&usual);
  ::pthread_attr_destroy(&impossible);
  ::pthread_attr_destroy(&usual);

  CHECK_FALSE(started);
  CHECK(chain.faults() == 0);
  CHECK(chain.result() == ModelChain::expected(schedule));
}
#endif
