// This file is compiled without any target's flags, so it runs on every CPU.
#include "choice.hpp"

#include <isosimd/core/detail/system.hpp>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include "linux.hpp"
#include "runtime_data.hpp"

namespace capi {
namespace {

/// The targets, from the slowest to the fastest.
enum Rank : std::uint8_t { portable, avx2, avx512f, avx512ifma, sve512 };
constexpr std::array<std::string_view, 5> names{"portable", "avx2", "avx512f", "avx512ifma",
                                                "sve512"};

/// A target's entry point for each scheme, or null if the target is for another processor.
using Entries = std::tuple<Target*, SqisignTarget*>;

#if defined(__x86_64__)
constexpr std::array<Entries, 5> targets{{{capi_portable, capi_sqisign_portable},
                                          {capi_avx2, capi_sqisign_avx2},
                                          {capi_avx512f, capi_sqisign_avx512f},
                                          {capi_avx512ifma, capi_sqisign_avx512ifma}}};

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
  // XCR0 says which registers the system saves: bits 1 and 2 for AVX.
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  if (!has(saved, 0x06)) return portable;
  constexpr unsigned level_4 =
      bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
  if (!isosimd::detail::saves_avx512_registers(saved) || !has(structured, level_4)) return avx2;
  return has(structured, bit_AVX512IFMA) ? avx512ifma : avx512f;
}
#elif defined(__aarch64__) && defined(__linux__)
// On NEON and on shorter SVE the default fields are scalar, so `portable` serves those CPUs.
constexpr std::array<Entries, 5> targets{
    {{capi_portable, capi_sqisign_portable}, {}, {}, {}, {capi_sve512, capi_sqisign_sve512}}};

Rank best_supported() { return sve_vector_bytes() == 64 ? sve512 : portable; }
#else
constexpr std::array<Entries, 5> targets{{{capi_portable, capi_sqisign_portable}}};

Rank best_supported() { return portable; }
#endif

/// Whether the build put any set into this target, which the CPU must support.
bool is_built(const Entries& entries) {
  const auto [ctidh, sqisign] = entries;
  const auto has_any = [](auto* entry, std::span<const int> sets) {
    return entry && std::ranges::any_of(sets, [&](int set) { return entry(set) != nullptr; });
  };
  return has_any(ctidh, all_sets) || has_any(sqisign, all_levels);
}

/// The numbers of a scheme's sets.
template <class Code>
constexpr std::span<const int> sets_of = all_sets;
template <>
constexpr std::span<const int> sets_of<SqisignImplementation> = all_levels;

/// For each of those sets, the implementation that last passed its self-test.
template <class Code>
constinit std::array<std::atomic<const Code*>, sets_of<Code>.size()> passed{};

/// Held during a self-test. `fork` waits for it, or the child could inherit unfinished tables.
isosimd::detail::Mutex testing;

bool makes_forks_wait() {
  return isosimd::detail::around_forks([] { testing.lock(); }, [] { testing.unlock(); });
}

// Choose at load time, before another thread of the program can fork or change the environment.
[[maybe_unused]] const Choice& chosen_at_load = choice();

}  // namespace

Choice::Choice() {
  const char* const limit = std::getenv("ISOSIMD_MAX_TARGET");
  const bool has_limit = limit != nullptr && *limit != '\0';
  const auto* const named = has_limit ? std::ranges::find(names, limit) : &names.back();
  if (named == names.end()) {
    cause_ = ISOSIMD_UNKNOWN_TARGET;
  } else if (!makes_forks_wait()) {
    cause_ = ISOSIMD_OUT_OF_MEMORY;
  } else {
    take_at_most(std::min<int>(best_supported(), static_cast<int>(named - names.begin())));
  }
}

void Choice::take_at_most(int rank) {
  while (rank != no_rank && !is_built(targets[static_cast<std::size_t>(rank)])) --rank;
  rank_ = rank;
}

template <class Code>
const Code* Choice::implementation(int set) const {
  const int rank = rank_;
  if (rank == no_rank) return nullptr;
  return std::get<const Code* (*)(int)>(targets[static_cast<std::size_t>(rank)])(set);
}

template <class Code>
Choice::Tested<Code> Choice::tested(int set) {
  constexpr auto sets = sets_of<Code>;
  const auto index = static_cast<std::size_t>(std::ranges::find(sets, set) - sets.begin());
  while (const Code* const candidate = index < sets.size() ? implementation<Code>(set) : nullptr) {
    if (passed<Code>[index] == candidate) return {ISOSIMD_OK, candidate};
    const isosimd::detail::Lock lock(testing);
    if (passed<Code>[index] == candidate || implementation<Code>(set) != candidate)
      continue;  // Lost the race.
    if (candidate->self_test()) {
      passed<Code>[index] = candidate;
    } else {
      take_at_most(rank_ - 1);
    }
  }
  return {rank_ != no_rank ? ISOSIMD_UNKNOWN_SET : cause_, nullptr};
}

template const Implementation* Choice::implementation(int) const;
template const SqisignImplementation* Choice::implementation(int) const;
template Choice::Tested<Implementation> Choice::tested(int);
template Choice::Tested<SqisignImplementation> Choice::tested(int);

const char* Choice::name() const {
  const int rank = rank_;
  return rank != no_rank ? names[static_cast<std::size_t>(rank)].data() : "";
}

Choice& choice() {
  static Choice chosen;
  return chosen;
}

}  // namespace capi

// This runs the self-test of the first set that is built in, so it never names a target that fails
// that test.
const char* isosimd_target() {
  for (const int set : capi::all_sets) {
    if (isosimd_ctidh_check_set(set) != ISOSIMD_UNKNOWN_SET) return capi::choice().name();
  }
  for (const int level : capi::all_levels) {
    if (isosimd_sqisign_check_level(level) != ISOSIMD_UNKNOWN_SET) break;
  }
  return capi::choice().name();
}
