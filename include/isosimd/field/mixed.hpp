/// \file
/// Expressions that permute ways, and add some of them while subtracting others.
#pragma once

#include <isosimd/field/detail/expression/mix_in_lanes.hpp>
#include <isosimd/field/expression.hpp>
#include <isosimd/simd/form.hpp>
#include <isosimd/simd/mask.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// Splits the ways into groups, with as many ways as there are forms, and replaces way i of each
/// group by form i. The ways are the elements of a `Packed` value, or the lanes of any other value.
/// With x and z for `Form::way(0)` and `Form::way(1)`, `mix<z, x>(p)` exchanges neighbours, and
/// `mix<x + z, x - z>(p)` gives their sum and difference.
///
/// A mix is reduced lazily, like any other sum. Where the ways are lanes, nested mixes and their
/// sums take one pass over the limbs, if the limbs have enough spare bits.
template <Form... Forms, detail::Usable E>
detail::MixOf<detail::Copied<E>, Forms...> mix(E&& operand) {
  return {std::forward<E>(operand)};
}

/// x + y in the even ways and x - y in the odd ones (Cheng et al., Batching CSIDH, section 5.1).
template <Expression X, ExpressionOf<detail::FieldOf<X>> Y>
auto mixed_add_sub(X&& x, Y&& y) {
  return std::forward<X>(x) + mix<Form::way(0), -Form::way(1)>(std::forward<Y>(y));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
