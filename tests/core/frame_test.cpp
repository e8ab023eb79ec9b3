// What surrounds work on secrets: the processor's modes, its registers, the stack and the scratch.
#include <isosimd/core/detail/stack.hpp>
#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/secret.hpp>

#include <pthread.h>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>

#include "support/timing_mode.hpp"
#include "support/vectors.hpp"

using namespace isosimd;

#if defined(__aarch64__) && defined(__GLIBC__)
extern "C" unsigned long __getauxval(unsigned long type) noexcept;  // NOLINT: glibc names it.

/// qemu-user 7.2 emulates DIT but does not report it. This reports it as Linux does, from bits 48
/// to 51 of the feature register.
extern "C" unsigned long getauxval(unsigned long type) noexcept {
  const unsigned long value = __getauxval(type);
  if (type != AT_HWCAP || (value & HWCAP_CPUID) == 0) return value;
  std::uint64_t features = 0;
  asm volatile("mrs %0, id_aa64pfr0_el1" : "=r"(features));
  return (features >> 48 & 15) != 0 ? value | HWCAP_DIT : value;
}
#endif

namespace {

#ifdef __x86_64__
#define FOR_REGISTERS(numbers, instruction) ".irp n, " numbers "\n\t" instruction "\n\t.endr"
#define LOW_REGISTERS "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15"
#define HIGH_REGISTERS "16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31"

using Registers = std::array<std::uint64_t, 32>;

/// Both go by the CPU, and not by what this file is compiled for.
ISOSIMD_OPAQUE void fill_registers(std::uint64_t word, bool has_32) {
  asm volatile(FOR_REGISTERS(LOW_REGISTERS, "movq %0, %%xmm\\n") : : "r"(word));
  if (has_32) asm volatile(FOR_REGISTERS(HIGH_REGISTERS, "vmovq %0, %%xmm\\n") : : "r"(word));
}

ISOSIMD_OPAQUE void read_registers(std::uint64_t* words, bool has_32) {
  asm volatile(FOR_REGISTERS(LOW_REGISTERS, "movq %%xmm\\n, 8 * \\n(%0)")
               :
               : "r"(words)
               : "memory");
  if (has_32)
    asm volatile(FOR_REGISTERS(HIGH_REGISTERS, "vmovq %%xmm\\n, 8 * \\n(%0)")
                 :
                 : "r"(words)
                 : "memory");
}
#endif

}  // namespace

TEST_CASE("work on secrets runs in the constant-time mode, and the caller's returns") {
  const auto outside = test::timing_mode();
  if (!outside) return support::skip("this processor has no such mode");
  REQUIRE(*outside != test::constant_time_mode);

  std::array<std::optional<std::uint64_t>, 3> inside;
  detail::without_trace([&] {
    detail::without_trace([&] { inside[0] = test::timing_mode(); });
    inside[1] = test::timing_mode();
  });
  CHECK(test::timing_mode() == outside);
  {
    const ConstantTimeScope scope;
    inside[2] = test::timing_mode();
  }
  CHECK(test::timing_mode() == outside);
  CHECK(std::ranges::count(inside, test::constant_time_mode) == 3);

  CHECK_THROWS_AS(detail::without_trace([] { throw std::range_error(""); }), std::range_error);
  CHECK(test::timing_mode() == outside);
}

#ifdef __x86_64__
TEST_CASE("no vector register keeps a secret") {
  constexpr std::uint64_t secret = 0x5ec2e75ec2e7;
  const bool has_32 = __builtin_cpu_supports("avx512vl") != 0;
  const auto kept_by = [&](auto work) {
    Registers words{};
    work();
    read_registers(words.data(), has_32);
    return std::ranges::count(words, secret);
  };
  const auto careless = [&] { fill_registers(secret, has_32); };
  CHECK(kept_by(careless) > (has_32 ? 24 : 8));
  CHECK(kept_by([&] { detail::without_trace(careless); }) == 0);

  SecretBytes<64> original;
  for (std::size_t at = 0; at < original.size(); at += 8) std::memcpy(&original[at], &secret, 8);
  SecretBytes<64> copy;
  CHECK(kept_by([&] { copy = SecretBytes<64>(original); }) == 0);
  CHECK(copy == original);
}
#endif

TEST_CASE("work that is too large for a small stack gets another, on the same thread", "[mmap]") {
  constexpr std::size_t large = 512 * 1024;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  std::uintptr_t there = 0;
  pthread_t thread{};
  const auto note_place = [&] {
    there = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    thread = pthread_self();
  };

  detail::with_stack<detail::caller_stack_limit>(note_place);
  CHECK(here - there < 4096);
  detail::with_stack<large>([&] { detail::without_trace<large>(note_place); });
  CHECK((here - there > large) == detail::switches_stacks);
  CHECK(pthread_equal(thread, pthread_self()) != 0);

  CHECK_THROWS_AS(detail::with_stack<large>([] { throw std::range_error(""); }), std::range_error);
  CHECK_THROWS_AS(detail::run_on_mapped_stack(std::size_t{1} << 60U, [](std::size_t) {}),
                  std::bad_alloc);
}

TEST_CASE("scratch of any size is aligned, and apart from other scratch") {
  const auto size = GENERATE(as<std::size_t>(), 1, 100, detail::least_mapped_size + 1);
  const auto alignment = GENERATE(as<std::size_t>(), 1, 64, 8192);
  const detail::SecretBlock first(size, alignment);
  const detail::SecretBlock second(size, alignment);
  std::memset(first.data(), 1, size);
  std::memset(second.data(), 2, size);
  CHECK(reinterpret_cast<std::uintptr_t>(first.data()) % alignment == 0);
  CHECK(std::ranges::max(std::span(static_cast<std::uint8_t*>(first.data()), size)) == 1);
}
