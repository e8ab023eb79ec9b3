/// \file
/// What kind of field a type is, and the related fields in other layouts.
#pragma once

#include <isosimd/core/formula_error.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/field/detail/expression/nodes.hpp>
#include <isosimd/simd/layout.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether F is an `Fp`.
template <class F>
inline constexpr bool is_prime_field = !HasBase<F> && requires {
  typename F::Prime;
  typename F::Mask;
};

template <class E>
concept PrimeFieldExpression = Usable<E> && is_prime_field<FieldOf<E>>;

template <class E>
concept QuadraticExpression = Usable<E> && HasBase<FieldOf<E>>;

template <class F>
struct SingleChoice : std::type_identity<F> {};

template <template <class...> class Fp, class P, std::size_t N, std::size_t K, class... Rest>
  requires(N > 1)
struct SingleChoice<Fp<P, Lanes<N, K>, Rest...>>
    : std::type_identity<Fp<P, SideBySide<Lanes<N, K>>, Rest...>> {};

/// The field for one computation at a time: F if it has one lane, and else `SideBySide` in the
/// lanes of F.
template <class F>
using SingleField = typename SingleChoice<F>::type;

template <class F>
struct HostChoice : std::type_identity<F> {};

template <template <class...> class Fp, class P, class Layout, class... Rest>
struct HostChoice<Fp<P, SideBySide<Layout>, Rest...>> : std::type_identity<Fp<P, Layout, Rest...>> {
};

/// The field in whose lanes a `SideBySide` field multiplies. Any other field is its own host.
template <class F>
using HostField = typename HostChoice<F>::type;

/// Implements `F::parse`. The working specialisation is in parser.hpp, which only field/text.hpp
/// includes, so that programs without text do not compile it.
template <class F>
struct Parser {
  static_assert(sizeof(F) == 0, "to parse a field element, include <isosimd/field/text.hpp>");
  static Result<F, FormulaError> parse(std::string_view text, std::string_view name,
                                       std::string_view modulus);
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
