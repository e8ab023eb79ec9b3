/// \file
/// Finds a block of PEM (RFC 7468) in a text whose digits are secret.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/detail/core/constant_time.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The offset of the first `boundary` from `at` on, in either letter case, or `npos`. A boundary
/// starts with dashes and is otherwise in upper case. No digit of base64 is a dash, so the
/// comparison stops at once on a secret.
inline std::size_t find_boundary(std::string_view text, std::string_view boundary, std::size_t at) {
  const auto matches = [&](std::size_t i) {
    const std::uint64_t character = static_cast<std::uint8_t>(text[at + i]);
    const std::uint64_t upper = character - (less_mask(character - 'a', 26) & ('a' - 'A'));
    return declassify(equal_mask(upper, static_cast<std::uint8_t>(boundary[i]))) != 0;
  };
  for (; at + boundary.size() <= text.size(); ++at) {
    std::size_t length = 0;
    while (length < boundary.size() && matches(length)) ++length;
    if (length == boundary.size()) return at;
  }
  return std::string_view::npos;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
