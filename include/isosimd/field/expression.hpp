/// \file
/// The concepts of fields and expressions. `+`, `-` and `*` come with their operands.
#pragma once

#include <isosimd/detail/expression/nodes.hpp>

#include <concepts>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// A field type, such as `Fp<P511>`.
template <class F>
concept Field = std::same_as<F, typename F::Field>;

/// What a forwarding reference may bind: any value, or a node that is a temporary. A named node
/// is refused, since its operands may have changed or died: name `lazy(...)` or a field element.
template <class T>
concept Expression = detail::Usable<T>;

/// An expression over the field F.
template <class T, class F>
concept ExpressionOf = Expression<T> && std::same_as<detail::FieldOf<T>, F>;

/// operand * operand, with the kernel's cheaper squaring.
template <Expression E>
detail::Square<detail::Held<E>> square(E&& operand) {
  return {std::forward<E>(operand)};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
