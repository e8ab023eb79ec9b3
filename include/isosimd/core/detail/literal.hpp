/// \file
/// A string literal as a template argument.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <std::size_t Size>
struct Literal {
  char text[Size]{};

  // NOLINTNEXTLINE(google-explicit-constructor): written as a string literal.
  constexpr Literal(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = literal[i];
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
