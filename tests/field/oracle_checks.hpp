/// \file
/// Checks of a field against Boost.Multiprecision.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace test {

using Bytes = std::vector<std::uint8_t>;
using LaneBytes = std::vector<Bytes>;

/// A value per lane; or, in every lane, the limbs of a signed sum of pieces.
struct Operand {
  LaneBytes lanes;
  std::vector<Bytes> pieces;
  bool negative = false;
};

/// The last result is a sum of this many products, alternately a * c and b * d.
inline constexpr std::size_t dot_length = 23;

/// Made by `subject<F>()`.
struct Subject {
  Bytes prime;
  std::size_t lanes;
  int limb_width;
  int montgomery_bits;
  int sixteenths_of_prime;  ///< the largest value that an element's limbs may hold
  bool signed_limbs;
  bool with_notation;  ///< whether it runs `integer_formulas` and `quotient_formulas`
  std::vector<LaneBytes> (*run)(const std::array<Operand, 4>&, bool with_functions);
};

/// Edge values, worst-case limbs and seeded random values.
void check_field(const Subject& field);

/// As `check_field`. Builds that an emulator may run leave out the powers, which take most of the
/// time and add nothing to the checks of a backend.
void check_layout(const Subject& field);

/// Every pair of values, for a toy prime.
void check_field_exhaustively(const Subject& field);

}  // namespace test
