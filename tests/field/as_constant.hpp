/// \file
/// Lets a test reach the code for constant integers in a loop, and in a build without inlining.
#pragma once

#include <isosimd/field/fp.hpp>

namespace test {

/// n as an operand that takes the path of a constant, in every build.
inline isosimd::detail::IntegerOperand as_constant(int n) {
  isosimd::detail::IntegerOperand operand = n;
  operand.is_small = n > -operand.least_large && n < operand.least_large;
  operand.small = n;
  return operand;
}

}  // namespace test
