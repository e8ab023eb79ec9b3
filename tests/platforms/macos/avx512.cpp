// The library's question to macOS about AVX-512, put to a mock of that system on any x86-64 Linux.
#if __has_include(<sys/sysctl.h>)  // The mock lies in this folder.
#define __APPLE__ 1                // NOLINT: the compiler's own name
#include <isosimd/core/detail/system.hpp>

#include <cstdio>
#include <cstring>
#include <string_view>

namespace {

struct Mac {
  std::string_view release;
  int has_avx512;  ///< Negative if the system does not know the name.
  bool is_usable;
};

constexpr Mac macs[]{{"21.3.0", 1, true},  {"21.10.1", 1, true},  {"24.0.0", 1, true},
                     {"21.2.0", 1, false}, {"20.6.0", 1, false},  {"9.8.0", 1, false},
                     {"24.0.0", 0, false}, {"24.0.0", -1, false}, {"", 1, false}};
Mac mac;

}  // namespace

int sysctlbyname(const char* name, void* value, std::size_t* size, void*, std::size_t) {
  if (name == std::string_view("kern.osrelease")) {
    *size = mac.release.copy(static_cast<char*>(value), *size);
  } else if (name == std::string_view("hw.optional.avx512f") && mac.has_avx512 >= 0) {
    std::memcpy(value, &mac.has_avx512, *size);
  } else {
    return -1;
  }
  return 0;
}

int main() {
  int failures = 0;
  for (const Mac& each : macs) {
    mac = each;
    for (const unsigned xcr0 : {0x07U, 0xe7U}) {  // Before a thread's first use, and after it.
      if (isosimd::detail::saves_avx512_registers(xcr0) == mac.is_usable) continue;
      std::printf("wrong for Darwin %s, avx512f = %d\n", mac.release.data(), mac.has_avx512);
      ++failures;
    }
  }
  return failures;
}
#endif
