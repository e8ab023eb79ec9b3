// This is compiled for the plainest CPU.
#include "choice.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

namespace capi {
namespace {

/// From the slowest up.
enum Rank : std::uint8_t { portable, avx2, avx512f, avx512ifma, sve512 };
constexpr std::array<std::string_view, 5> names{"portable", "avx2", "avx512f", "avx512ifma",
                                                "sve512"};

#if defined(__x86_64__)
constexpr std::array<Target*, 5> targets{capi_portable, capi_avx2, capi_avx512f, capi_avx512ifma};

/// The best target for this CPU and its operating system. g++'s __builtin_cpu_supports sees no
/// extension on a CPU of another vendor than Intel or AMD, so this asks the CPU itself.
Rank best_supported() {
  const auto leaf = [](unsigned number) {
    std::array<unsigned, 4> out{};  // Stays zero if there is no such leaf.
    __get_cpuid_count(number, 0, out.data(), &out[1], &out[2], &out[3]);
    return out;
  };
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  const unsigned structured = leaf(7)[1];

  // The levels are those of the x86-64 psABI, table 3.1.
  constexpr unsigned level_2 =
      bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_CMPXCHG16B;
  if (!has(leaf(1)[2], level_2 | bit_AVX | bit_FMA | bit_F16C | bit_MOVBE | bit_OSXSAVE) ||
      !has(structured, bit_AVX2 | bit_BMI | bit_BMI2) ||
      !has(leaf(0x80000001)[2], bit_LZCNT | bit_LAHF_LM)) {
    return portable;
  }
  // XCR0 says which registers the system saves: bits 1 and 2 for AVX, and 5 to 7 for AVX-512.
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  if (!has(saved, 0x06)) return portable;
  constexpr unsigned level_4 =
      bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
  if (!has(saved, 0xe0) || !has(structured, level_4)) return avx2;
  return has(structured, bit_AVX512IFMA) ? avx512ifma : avx512f;
}
#elif defined(__aarch64__) && defined(__linux__)
// On NEON and on shorter SVE the default fields are scalar, so `portable` is their code.
constexpr std::array<Target*, 5> targets{capi_portable, nullptr, nullptr, nullptr, capi_sve512};

Rank best_supported() {
  const int length = ::prctl(PR_SVE_GET_VL, 0, 0, 0, 0);  // In bytes. It fails without SVE.
  return length >= 0 && (length & PR_SVE_VL_LEN_MASK) == 64 ? sve512 : portable;
}
#else
constexpr std::array<Target*, 5> targets{capi_portable};

Rank best_supported() { return portable; }
#endif

bool passes_self_tests(Target* target) {
  return std::ranges::all_of(all_sets, [&](int set) {
    const Backend* backend = target(set);
    return backend == nullptr || backend->self_test();
  });
}

Choice choose() {
  std::size_t best = best_supported();
  if (const char* limit = std::getenv("ISOSIMD_MAX_TARGET"); limit != nullptr && *limit != '\0') {
    const auto* const named = std::ranges::find(names, limit);
    if (named == names.end()) return {.status = ISOSIMD_UNKNOWN_TARGET};
    best = std::min(best, static_cast<std::size_t>(named - names.begin()));
  }
  for (std::size_t rank = best + 1; rank-- > 0;) {
    if (targets[rank] != nullptr && passes_self_tests(targets[rank]))
      return {ISOSIMD_OK, names[rank].data(), targets[rank]};
  }
  return {};
}

// At load time, before the program can fork or change its environment from another thread.
[[maybe_unused]] const Choice& chosen_at_load = choice();

}  // namespace

const Choice& choice() {
  static const Choice chosen = choose();
  return chosen;
}

}  // namespace capi
