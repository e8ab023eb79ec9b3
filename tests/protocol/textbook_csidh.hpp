// The class-group action as the CSIDH paper states it, on affine points and big integers. It shares
// no code and no formula with the library.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace test {

/// The coefficient that `exponents`, signed bytes, lead to from `coefficient`. Numbers are plain
/// and little-endian, and the prime has at most 128 bits.
std::vector<std::uint8_t> textbook_action(std::span<const std::uint64_t> prime,
                                          std::span<const std::uint8_t> coefficient,
                                          std::span<const std::uint8_t> exponents);

}  // namespace test
