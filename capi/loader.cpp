#include "loader.hpp"

#include <dlfcn.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

namespace capi {
namespace {

constexpr std::array<std::string_view, 4> targets{"portable", "avx2", "avx512f", "avx512ifma"};

/// How many of `targets` this CPU and its operating system can run. g++'s __builtin_cpu_supports
/// sees no extension on a CPU of another vendor than Intel or AMD, so this asks the CPU itself.
std::size_t supported_targets() {
#ifdef __x86_64__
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
    return 1;
  }
  // XCR0 says which registers the system saves: bits 1 and 2 for AVX, and 5 to 7 for AVX-512.
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  if (!has(saved, 0x06)) return 1;
  constexpr unsigned level_4 =
      bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
  if (!has(saved, 0xe0) || !has(structured, level_4)) return 2;
  return has(structured, bit_AVX512IFMA) ? 4 : 3;
#else
  return 1;
#endif
}

bool passes_self_tests(decltype(&isosimd_backend_2) find) {
  return std::ranges::all_of(std::array{511, 512, 1024, 2048}, [&](int set) {
    const Backend* backend = find(set);
    return backend == nullptr || backend->self_test();
  });
}

}  // namespace

Loaded load() {
  std::size_t usable = supported_targets();
  if (const char* limit = std::getenv("ISOSIMD_MAX_TARGET"); limit != nullptr && *limit != '\0') {
    const auto* const named = std::ranges::find(targets, limit);
    if (named == targets.end()) return {.status = ISOSIMD_UNKNOWN_TARGET};
    usable = std::min(usable, static_cast<std::size_t>(named - targets.begin()) + 1);
  }

  Dl_info self{};
  if (dladdr(reinterpret_cast<void*>(&load), &self) == 0) return {};
  const std::string own = self.dli_fname;
  while (usable-- > 0) {
    const char* const target = targets[usable].data();
    const std::string path = own.substr(0, own.rfind('/') + 1) + "libisosimd-" + target + ".so";
    void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) continue;

    const auto find =
        reinterpret_cast<decltype(&isosimd_backend_2)>(dlsym(library, backend_symbol));
    if (find != nullptr && passes_self_tests(find)) return {ISOSIMD_OK, target, find};
    dlclose(library);
  }
  return {};
}

}  // namespace capi
