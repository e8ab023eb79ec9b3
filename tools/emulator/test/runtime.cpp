// Exercises the system-call shim: one behaviour per first argument.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

static int recurse(int depth) {
  volatile int kept = depth;  // forces a real stack frame
  return depth < 0 ? 0 : recurse(depth + 1) + kept;
}

int main(int argc, char** argv) {
  const std::string what = argc > 1 ? argv[1] : "";
  if (what == "exit") return std::atoi(argv[2]);
  if (what == "echo") std::cout << argv[2] << '|' << std::getenv("NAME") << std::endl;
  if (what == "stderr") std::cerr << "to stderr\n";
  if (what == "bytes")
    for (int i = 0; i < 256 * 1024; ++i) std::putchar(i);
  if (what == "heap") std::cout << int(std::vector<char>(64 << 20, 7).at(argc << 24)) << '\n';
  if (what == "ifma") std::cout << !!__builtin_cpu_supports("avx512ifma") << '\n';
  if (what == "random") std::cout << std::random_device{}() << '\n';
  if (what == "clock") return std::chrono::steady_clock::now().time_since_epoch().count() <= 0;
  if (what == "catch") try {
      throw std::runtime_error("caught");
    } catch (std::exception& e) {
      std::puts(e.what());
    }
  if (what == "throw") throw std::runtime_error("uncaught");
  if (what == "null") return *reinterpret_cast<volatile int*>(argc - 2L);
  if (what == "overflow") return recurse(0);
  if (what == "hang")
    for (volatile bool forever = true; forever;) {
    }
}
