/// \file
/// Aborting a program that has misused the library.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Ends the program after a programming error. Bad input never leads here.
[[noreturn]] ISOSIMD_NOINLINE inline void fail(std::string_view what,
                                               std::string_view cause = "") noexcept {
  static_cast<void>(std::fprintf(stderr, "isosimd: %.*s%.*s\n", static_cast<int>(what.size()),
                                 what.data(), static_cast<int>(cause.size()), cause.data()));
  std::abort();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
