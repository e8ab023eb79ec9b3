/// \file
/// The base curve of a parameter set, as far as the compiler can work it out.
#pragma once

#include <isosimd/protocol/detail/nike/coefficient.hpp>
#include <isosimd/protocol/nike/family.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The prime of a parameter set. A prime stands for itself, with the default base curve.
template <class Parameters>
struct PrimeChoice : std::type_identity<typename Parameters::Prime> {};

template <class P>
  requires requires { P::value[0] + P::bits; }
struct PrimeChoice<P> : std::type_identity<P> {};

template <class Parameters>
using PrimeOf = typename PrimeChoice<Parameters>::type;

template <class Parameters>
inline constexpr int base_coefficient_of = [] {
  if constexpr (requires { typename std::integral_constant<int, Parameters::base_coefficient>; }) {
    return static_cast<int>(Parameters::base_coefficient);
  } else {
    static_assert(
        !requires { Parameters::base_coefficient; },
        "the base curve is a small integer: write static constexpr int base_coefficient");
    return 0;
  }
}();

constexpr std::uint64_t absolute_vartime(std::int64_t n) {
  return static_cast<std::uint64_t>(n < 0 ? -n : n);
}

/// The Jacobi symbol (n | p) for |n| < 2^62, by quadratic reciprocity.
template <class P>
constexpr int jacobi_symbol_vartime(std::int64_t n) {
  std::uint64_t top = absolute_vartime(n);
  if (top == 0) return 0;
  std::uint64_t bottom = 0;  // The symbol depends only on p modulo 4 |n|.
  for (std::size_t i = P::value.size(); i-- > 0;)
    bottom = static_cast<std::uint64_t>((DoubleWord{bottom} << 64 | P::value[i]) % (4 * top));

  bool is_negative = n < 0 && bottom % 4 == 3;
  for (; top != 0; top %= bottom) {
    for (; top % 2 == 0; top /= 2) is_negative ^= bottom % 8 == 3 || bottom % 8 == 5;
    is_negative ^= top % 4 == 3 && bottom % 4 == 3;
    std::swap(top, bottom);
  }
  if (bottom != 1) return 0;
  return is_negative ? -1 : 1;
}

/// The family of the curve with the coefficient `a`, if that curve is supersingular.
template <class P>
constexpr CurveFamily family_of_vartime(std::int64_t a) {
  const int symbols = jacobi_symbol_vartime<P>(a + 2) + jacobi_symbol_vartime<P>(a - 2);
  if (symbols == 2) return CurveFamily::surface;
  return symbols == -2 ? CurveFamily::surface_twists : CurveFamily::floor;
}

/// The curve y^2 = x^3 + A x^2 + x over P. Whether it is supersingular is left to
/// `fault_of_parameters`, since that test would exceed the compilers' limits on constant
/// evaluation.
template <class P, int A>
struct BaseCurve {
  using Bytes = CoefficientBytes<P>;

  static constexpr CurveFamily family = family_of_vartime<P>(A);

  /// These curves have complex multiplication by i or by 2i (j = 1728 and j = 66^3), so they are
  /// supersingular over every prime that is 3 modulo 4.
  static constexpr bool is_always_supersingular = A == 0 || A == 6 || A == -6;

  static_assert(P::bits > 32 || absolute_vartime(A) < P::value[0],
                "base_coefficient must lie between -p and p");
  static_assert(jacobi_symbol_vartime<P>(std::int64_t{A} + 2) != 0 &&
                    jacobi_symbol_vartime<P>(std::int64_t{A} - 2) != 0,
                "base_coefficient is a singular curve: write that of a supersingular one, such as "
                "0, 6 or -6");
  static_assert(family == CurveFamily::floor || low_ones<P> > 2 || is_always_supersingular,
                "base_coefficient is a curve with three points of order 2, which is ordinary "
                "unless 8 divides p + 1: write 0, or take another prime");

  /// A in `Format::montgomery`.
  static constexpr Bytes bytes = [] {
    Bytes encoded{};
    if constexpr (A != 0) {
      auto scaled = resized<P::value.size() + 1>(power_of_two_residue<P, 8 * int{sizeof encoded}>);
      scale_words(scaled, absolute_vartime(A));
      words_to_bytes(encoded, residue_vartime<P>(scaled));
      if (A < 0) negate_coefficient<P>(encoded);
    }
    return encoded;
  }();
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
