// How near each default multiplication is to its bound: the count of its multiply instructions over
// the rate at which this CPU issues them. For x86-64 with AVX2 or more.
#include <isosimd/field/field.hpp>

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <string>

#include "support/add.hpp"

using namespace isosimd;
using namespace isosimd::borrowing;

#if defined(__AVX2__) && defined(__linux__)

namespace {

enum Multiplier : std::uint8_t { words_32, doubles, words_52, none };

/// Which multiplier a VEX or EVEX instruction uses (Intel SDM, volume 2, sections 2.3 and 2.7).
Multiplier multiplier_of(const std::uint8_t* code) {
  const int prefix = code[0] == 0xc5 ? 2 : code[0] == 0xc4 ? 3 : code[0] == 0x62 ? 4 : 0;
  if (prefix == 0) return none;
  const int map = prefix == 2 ? 1 : code[1] & 7;
  const int opcode = code[prefix];
  if (map == 1) return opcode == 0xf4 ? words_32 : opcode == 0x59 ? doubles : none;  // vmulpd
  if (map != 2) return none;
  if (opcode == 0x28) return words_32;  // vpmuldq, as 0xf4 is vpmuludq
  if (opcode == 0xb4 || opcode == 0xb5) return words_52;
  return opcode >= 0x90 && opcode < 0xc0 && opcode % 16 >= 6 ? doubles : none;  // every FMA
}

/// With the trap flag set, the CPU raises SIGTRAP before each further instruction.
[[gnu::noinline]] void toggle_trap_flag() {
  __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() ^ 0x100);
}

/// The instructions that work() executes on each multiplier.
template <class Work>
std::array<int, none> count_multiplies(Work work) {
  static std::array<volatile int, none + 1> counts;
  for (volatile int& count : counts) count = 0;
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int, siginfo_t*, void* context) {
    const auto next = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
    volatile int& count = counts[multiplier_of(reinterpret_cast<const std::uint8_t*>(next))];
    count = count + 1;
  };
  sigaction(SIGTRAP, &action, nullptr);
  toggle_trap_flag();
  work();
  toggle_trap_flag();
  return {counts[words_32], counts[doubles], counts[words_52]};
}

/// Issues so many independent instructions, on vectors of the default batch's width.
void issue(Multiplier multiplier, benchmark::IterationCount count) {
  // Twelve destinations hide the latency of a fused multiply-add on two ports.
#define ISSUE(instruction, reg)                                                                \
  asm volatile("vzeroall\n1: .irp i,2,3,4,5,6,7,8,9,10,11,12,13\n" instruction " %%" reg       \
               "0, %%" reg "1, %%" reg "\\i\n.endr\nsub $12, %0\njg 1b\nvzeroupper"            \
               : "+r"(count)                                                                   \
               :                                                                               \
               : "cc", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", \
                 "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15")
  constexpr bool wide = Fp<P511>::lanes == 8;
  if (multiplier == words_52) ISSUE("vpmadd52luq", "zmm");
  if (multiplier == words_32 && wide) ISSUE("vpmuludq", "zmm");
  if (multiplier == words_32 && !wide) ISSUE("vpmuludq", "ymm");
  if (multiplier == doubles && wide) ISSUE("vfmadd231pd", "zmm");
  if (multiplier == doubles && !wide) ISSUE("vfmadd231pd", "ymm");
#undef ISSUE
}

template <class F>
void add_field() {
  static std::array<F, 3> x;  // The backends are constant-time, so zeros serve.
  const auto multiply = [] {
    benchmark::DoNotOptimize(x);
    x[0] = x[1] * x[2];
    benchmark::DoNotOptimize(x);
  };
  multiply();
  const auto counts = count_multiplies(multiply);
  const auto busiest = std::ranges::max_element(counts);
  const auto multiplier = static_cast<Multiplier>(busiest - counts.begin());
  const int count = *busiest;

  const std::string row = "bound/`" + F::name() + "`, " + std::to_string(count) + " " +
                          std::array{"32-bit products", "FMA", "IFMA"}[multiplier];
  support::add_loop(row + "/Bound", 1, [=](benchmark::State& state) {
    while (state.KeepRunningBatch(state.max_iterations))
      issue(multiplier, count * state.max_iterations);
  });
  support::add_loop(row + "/Multiplication", 1, [=](benchmark::State& state) {
    while (state.KeepRunning()) multiply();
  });
}

[[maybe_unused]] const bool registered = [] {
  add_field<Fp<P434>>();
  add_field<Fp<P511>>();
  add_field<Fp<P1020>>();
  add_field<Fp<P2047>>();
  add_field<Fp<P4095>>();
  return true;
}();

}  // namespace

#endif
