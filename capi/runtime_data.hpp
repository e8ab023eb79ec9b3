// Throwing an exception uses thread-local data of the C++ runtime. After dlopen, glibc allocates
// that data on each thread's first use, and ends the process if it cannot. But if a TLS descriptor
// refers to any of the runtime's thread-local variables, glibc places all of them in the static TLS
// area, which every thread already has.
//
// In libstdc++, `std::call_once` uses two such variables, and this file is compiled with TLS
// descriptors. The reference is enough, so the function is never called. It is a part of
// choice.cpp, since a linker takes only those objects from an archive that something refers to. If
// another module has used the data before this one is loaded, glibc cannot move it, and
// `prepare_to_throw` is the safeguard.
#pragma once

#include <mutex>

#ifdef __GLIBC__
namespace {

[[gnu::used, gnu::retain]] void refer_to_runtime_data() {
  std::once_flag flag;
  std::call_once(flag, [] {});
}

}  // namespace
#endif
