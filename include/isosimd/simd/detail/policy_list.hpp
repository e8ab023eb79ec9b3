/// \file
/// The kinds of policy, and how to find one of a kind among the arguments of `Fp`.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <concepts>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

struct ReductionPolicy {};
struct CarryPolicy {};
struct OrderPolicy {};

template <class Kind, class Default, class... Policies>
struct FindPolicy {
  using type = Default;
};

template <class Kind, class Default, class First, class... Rest>
struct FindPolicy<Kind, Default, First, Rest...> {
  using type = std::conditional_t<std::derived_from<First, Kind>, First,
                                  typename FindPolicy<Kind, Default, Rest...>::type>;
};

/// The reduction among `Policies`, or else `Default`.
template <class Default, class... Policies>
using ReductionAmong = typename FindPolicy<ReductionPolicy, Default, Policies...>::type;

/// The carry policy among `Policies`, or else `Default`.
template <class Default, class... Policies>
using CarryAmong = typename FindPolicy<CarryPolicy, Default, Policies...>::type;

template <class Kind, class... Policies>
inline constexpr int policies_of_kind = (0 + ... + int{std::derived_from<Policies, Kind>});

template <class... Policies>
inline constexpr bool interleaves = policies_of_kind<OrderPolicy, Policies...> > 0;

/// At most one policy of each kind, and nothing else.
template <class... Policies>
concept PolicyList =
    policies_of_kind<ReductionPolicy, Policies...> <= 1 &&
    policies_of_kind<CarryPolicy, Policies...> <= 1 &&
    policies_of_kind<OrderPolicy, Policies...> <= 1 &&
    policies_of_kind<ReductionPolicy, Policies...> + policies_of_kind<CarryPolicy, Policies...> +
            policies_of_kind<OrderPolicy, Policies...> ==
        int{sizeof...(Policies)};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
