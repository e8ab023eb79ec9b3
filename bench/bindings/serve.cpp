// The C++ side of tools/bench/bindings.py. One caller makes single calls, and more make one batch.
#include <chrono>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "support/nike_inputs.hpp"
#include "support/race.hpp"

int main() {
  using Nike = isosimd::Ctidh<isosimd::Ctidh1024>;
  using Clock = std::chrono::steady_clock;
  for (std::string line; std::getline(std::cin, line); std::cout << '\n' << std::flush) {
    std::istringstream words(line);
    std::size_t callers = 0;
    std::size_t count = 0;
    words >> callers;
    for (double arrival = 0; words >> arrival;) ++count;
    const support::NikeInputs<Nike> inputs(count);

    const auto start = Clock::now();
    if (callers > 1) {
      support::keep(Nike::validate_batch(inputs.encoded, isosimd::Threads{0}));
      support::keep(inputs.derive_batch(isosimd::Threads{0}));
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (callers == 1) support::keep(Nike::derive(inputs.secrets[i], inputs.validate()));
      std::cout << std::chrono::duration<double>(Clock::now() - start).count() << ' ';
    }
  }
  return 0;
}
