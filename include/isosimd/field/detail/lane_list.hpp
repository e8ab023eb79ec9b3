/// \file
/// Reads a text that has one value for all lanes, or a list with one for each.
#pragma once

#include <isosimd/core/detail/integer/scanner.hpp>

#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// PARI puts a label such as `%12 =` before each result.
inline void skip_label(Scanner& scanner) {
  const std::size_t start = scanner.next_token();
  BigInteger number;
  if (!(scanner.accept("%") && scanner.accept_number(number) && scanner.accept("="))) {
    scanner.return_to(start);
  }
}

/// Reads the whole text, by calling read_value() for each of its values.
template <class T, std::size_t Lanes, class ReadValue>
void read_lane_list(Scanner& scanner, std::array<T, Lanes>& lanes, ReadValue read_value) {
  skip_label(scanner);
  const std::size_t start = scanner.next_token();
  const bool is_list = scanner.accept("[");
  lanes.fill(read_value());
  if (is_list) {
    std::size_t count = 1;
    while (scanner.accept(",") && ++count <= Lanes) lanes[count - 1] = read_value();
    if (count <= Lanes) scanner.expect_within(start, "]");
    if (count != Lanes) scanner.fail(FormulaError::Cause::wrong_lane_count, start);
  }
  scanner.expect_end();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
