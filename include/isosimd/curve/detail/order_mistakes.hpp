/// \file
/// Turns arithmetic on an `Order` into a compile error of one sentence.
#pragma once

#include <isosimd/curve/detail/order_sources.hpp>

#include <concepts>

// Argument-dependent lookup finds this namespace through the empty base class of `Order`.
namespace isosimd::inline ISOSIMD_TARGET::detail::order_mistakes {

struct OrderTag {};

template <class T>
concept Number = std::derived_from<T, OrderTag> || OrderSource<T>;

#define ISOSIMD_REFUSE_ARITHMETIC(name)                                  \
  ISOSIMD_REFUSE("an Order has no arithmetic: compute with its value()", \
                 Refused name(const L&, const R&) requires(Number<L>&& Number<R>))

ISOSIMD_REFUSE_ARITHMETIC(operator+);
ISOSIMD_REFUSE_ARITHMETIC(operator-);
ISOSIMD_REFUSE_ARITHMETIC(operator*);
ISOSIMD_REFUSE_ARITHMETIC(operator/);
ISOSIMD_REFUSE_ARITHMETIC(operator%);
ISOSIMD_REFUSE_ARITHMETIC(operator<);
ISOSIMD_REFUSE_ARITHMETIC(operator>);
ISOSIMD_REFUSE_ARITHMETIC(operator<=);
ISOSIMD_REFUSE_ARITHMETIC(operator>=);

#undef ISOSIMD_REFUSE_ARITHMETIC

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::order_mistakes
