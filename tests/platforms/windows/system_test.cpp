// What is particular to Windows: its generator, threads, stacks and calling convention.
#ifdef _WIN32
#include <windows.h>
// The library comes second, so that it meets the macros of that header.
#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/detail/stack.hpp>
#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/random.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <catch2/catch.hpp>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <vector>

using namespace isosimd;

namespace {

static_assert(detail::win32::mem_commit == MEM_COMMIT && detail::win32::infinite == INFINITE &&
              detail::win32::mem_reserve == MEM_RESERVE &&
              detail::win32::mem_release == MEM_RELEASE &&
              detail::win32::page_noaccess == PAGE_NOACCESS &&
              detail::win32::page_readwrite == PAGE_READWRITE &&
              detail::win32::timer_all_access == TIMER_ALL_ACCESS &&
              detail::win32::all_processor_groups == ALL_PROCESSOR_GROUPS);

/// The start of this thread's stack, and its end, as the system sees them.
std::array<ULONG_PTR, 2> stack_limits() {
  std::array<ULONG_PTR, 2> limits{};
  GetCurrentThreadStackLimits(limits.data(), &limits[1]);
  return limits;
}

DWORD state_of(const void* address) {
  MEMORY_BASIC_INFORMATION region{};
  VirtualQuery(address, &region, sizeof region);
  return region.State;
}

#define FOR_REGISTERS(instruction) \
  ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n\t" instruction "\n\t.endr\n\t"
#define ALL_REGISTERS                                                                      \
  "ymm0", "ymm1", "ymm2", "ymm3", "ymm4", "ymm5", "ymm6", "ymm7", "ymm8", "ymm9", "ymm10", \
      "ymm11", "ymm12", "ymm13", "ymm14", "ymm15"

constexpr std::uint64_t secret = 0x5ec2e75ec2e7;
constexpr std::uint64_t callers = 0xca11e2;

ISOSIMD_NOINLINE void careless() {
  asm volatile(FOR_REGISTERS("vpbroadcastq %0, %%ymm\\n") : : "m"(secret) : ALL_REGISTERS);
}

/// The words of ymm0 to ymm15 after the call. Before it, they all hold `callers`.
ISOSIMD_NOINLINE std::array<std::uint64_t, 64> registers_after(void (*call)()) {
  std::array<std::uint64_t, 64> words{};
  asm volatile(FOR_REGISTERS("vpbroadcastq %0, %%ymm\\n") : : "m"(callers) : ALL_REGISTERS);
  call();
  asm volatile(FOR_REGISTERS("vmovdqu %%ymm\\n, 32 * \\n(%0)") : : "r"(words.data()) : "memory");
  return words;
}

}  // namespace

TEST_CASE("the system's generator fills every byte, and does not repeat") {
  std::vector<std::uint8_t> first(4096);
  std::vector<std::uint8_t> second(first.size());
  REQUIRE(SystemRandom()(first));
  REQUIRE(SystemRandom()(second));
  CHECK(first != second);
  CHECK(std::ranges::count(first, 0) < 64);
}

TEST_CASE("jobs run side by side, and a helper's exception reaches the caller") {
  std::array<DWORD, 3> threads{};
  std::atomic<std::size_t> arrived = 0;
  const auto meet = [&](std::size_t job) {
    threads[job] = GetCurrentThreadId();
    ++arrived;
    for (int wait = 0; wait < 20'000 && arrived < 3; ++wait) detail::sleep_microseconds(1000);
  };
  detail::parallel_for(3, 3, meet);
  CHECK(std::set(threads.begin(), threads.end()).size() == 3);

  arrived = 0;
  const auto helpers_throw = [&, caller = GetCurrentThreadId()](std::size_t job) {
    meet(job);
    if (GetCurrentThreadId() != caller) throw std::range_error("");
  };
  CHECK_THROWS_AS(detail::parallel_for(3, 3, helpers_throw), std::range_error);
}

TEST_CASE("the cores are those of the process's affinity") {
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  REQUIRE(GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present));
  CHECK(detail::available_cores() >= static_cast<unsigned>(__builtin_popcountll(allowed)));
  REQUIRE(SetProcessAffinityMask(GetCurrentProcess(), allowed & -allowed));
  CHECK(detail::available_cores() == 1);
  REQUIRE(SetProcessAffinityMask(GetCurrentProcess(), allowed));
}

TEST_CASE("the system knows a mapped stack while it is in use") {
  constexpr std::size_t large = 512 * 1024;
  const auto usual = stack_limits();
  std::array<ULONG_PTR, 2> mapped{};
  const void* frame = nullptr;
  DWORD below = 0;
  detail::with_stack<large>([&] {
    detail::without_trace<large>([&] {
      mapped = stack_limits();
      frame = __builtin_frame_address(0);
      below = state_of(reinterpret_cast<const void*>(mapped[0]));
    });
  });
  CHECK(mapped != usual);
  CHECK(reinterpret_cast<ULONG_PTR>(frame) > mapped[0] + large);
  CHECK(reinterpret_cast<ULONG_PTR>(frame) < mapped[1]);
  CHECK(below == MEM_RESERVE);
  CHECK(state_of(frame) == MEM_FREE);

  CHECK_THROWS_AS(detail::with_stack<large>([] { throw std::range_error(""); }), std::range_error);
  CHECK(stack_limits() == usual);
  CHECK_THROWS_AS(detail::run_on_mapped_stack(std::size_t{1} << 60U, [](std::size_t) {}),
                  std::bad_alloc);
}

TEST_CASE("large scratch goes back to the system") {
  const void* address = nullptr;
  {
    const detail::SecretBlock block(detail::least_mapped_size);
    address = block.data();
    CHECK(state_of(address) == MEM_COMMIT);
  }
  CHECK(state_of(address) == MEM_FREE);
}

TEST_CASE("no vector register keeps a secret, and xmm6 to xmm15 keep the caller's values") {
  CHECK(std::ranges::count(registers_after(careless), secret) > 0);
  const auto words = registers_after(GENERATE(
      +[] { detail::without_trace(careless); },
      +[] { detail::with_stack<512 * 1024>([] { detail::without_trace(careless); }); }));
  CHECK(std::ranges::count(words, secret) == 0);
  for (std::size_t n = 6; n < 16; ++n)
    CHECK((words[4 * n] == callers && words[4 * n + 1] == callers));
}
#endif
