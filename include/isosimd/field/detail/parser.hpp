/// \file
/// Implements `F::parse`: a text with one value for all lanes, or a list with one for each.
#pragma once

#include <isosimd/field/detail/element_reader.hpp>
#include <isosimd/field/detail/generator.hpp>
#include <isosimd/field/detail/lane_list.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Each value is computed in a field of one lane, and then copied into the lanes of F.
template <Field F>
struct Parser<F> {
  using ScalarBase = Fp<typename F::Prime, Lanes<1>>;
  using Scalar = std::conditional_t<HasBase<F>, Fp2<ScalarBase>, ScalarBase>;
  using LaneBytes = std::array<typename F::Bytes, F::lanes>;

  static Result<F, FormulaError> parse(std::string_view text, std::string_view name,
                                       std::string_view modulus) {
    Generator<Scalar> generator{name, {}, !modulus.empty()};
    if constexpr (HasBase<F>) {
      const auto root =
          modulus.empty() ? Scalar::from_integer(0, 1) : root_of_modulus<Scalar>(modulus);
      if (!root) return FormulaError{FormulaError::Cause::bad_modulus, 0};
      generator.value = *root;
    }
    Scanner scanner(text);
    const Boxed<LaneBytes> lanes;
    read_lanes(scanner, generator, *lanes);
    if (scanner.failed()) return scanner.error();
    return F::from_bytes_masked(*lanes).value;
  }

  ISOSIMD_NOINLINE static void read_lanes(Scanner& scanner, const Generator<Scalar>& generator,
                                          LaneBytes& lanes) {
    ElementReader<Scalar> reader(scanner, generator);
    read_lane_list(scanner, lanes, [&] {
      Scalar value;
      reader.read_sum(value);
      return value.lane(0);
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
