// A sampling profiler that needs no privileges.
#pragma once

#include <dlfcn.h>
#include <sys/time.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <functional>
#include <vector>

namespace support {

/// Repeats `run` until it has been interrupted 300 times, and gives the interrupted addresses as
/// offsets in this program's file.
inline std::vector<std::uintptr_t> profile(const std::function<void()>& run) {
  static std::array<std::uintptr_t, 4096> addresses;
  static std::atomic<std::size_t> taken;
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  action.sa_sigaction = [](int, siginfo_t*, void* context) {
    const mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
    const auto address = static_cast<std::uintptr_t>(machine.gregs[REG_RIP]);
#else
    const std::uintptr_t address = machine.pc;
#endif
    if (const std::size_t slot = taken++; slot < addresses.size()) addresses[slot] = address;
  };
  sigaction(SIGPROF, &action, nullptr);

  constexpr itimerval every_millisecond{{0, 1000}, {0, 1000}};
  constexpr itimerval never{};
  taken = 0;
  setitimer(ITIMER_PROF, &every_millisecond, nullptr);
  while (taken < 300) run();
  setitimer(ITIMER_PROF, &never, nullptr);

  Dl_info program{};
  dladdr(&addresses, &program);
  std::vector<std::uintptr_t> offsets(std::min(taken.load(), addresses.size()));
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    offsets[i] = addresses[i] - reinterpret_cast<std::uintptr_t>(program.dli_fbase);
  }
  return offsets;
}

}  // namespace support
