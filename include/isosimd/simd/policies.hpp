/// \file
/// The optional last arguments of `Fp`: which reduction, and how carries cross lanes. They change
/// only speed, and may come in any order. Without them, each layout takes its fastest.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <concepts>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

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

/// The way to carry among `Policies`, or else `Default`.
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

}  // namespace detail

/// Montgomery's reduction, a limb at a time. It skips the zero limbs of p + 1.
struct WordByWordReduction : detail::ReductionPolicy {};

/// Multiplies the low limbs by precomputed constants, all independently, and then takes two
/// word-by-word steps (Ren, Suda and Suppakitpaisarn, ProposedGenericRedc).
struct PrecomputedReduction : detail::ReductionPolicy {};

/// Two half-length Karatsuba products, for p = 2^l * F - 1 with 2^l about as long as F (Ren, Suda
/// and Suppakitpaisarn, ProposedSpecificRedc).
struct KaratsubaReduction : detail::ReductionPolicy {};

/// Carries move one lane at a time.
struct RippleCarry : detail::CarryPolicy {};

/// One bit a lane says whether it generates a carry and one whether it propagates; a scalar
/// addition of those masks gives every carry (Yee's Kogge-Stone vector addition).
struct KoggeStoneCarry : detail::CarryPolicy {};

/// A sum of one byte a lane simulates the carries. Each byte comes from a population count (Ren,
/// Suda and Suppakitpaisarn, Table II, rows 1 and 2).
struct PopcountCarry : detail::CarryPolicy {};

/// Likewise, with bytes from two saturating operations (Table II, row 3). For reduced radix only.
struct SaturatingCarry : detail::CarryPolicy {};

/// Elements that are spread over lanes alternate lane by lane (Ren, Suda and Suppakitpaisarn,
/// equation 5). Without it, each element's lanes are neighbours.
struct InterleavedElements : detail::OrderPolicy {};

}  // namespace isosimd::inline ISOSIMD_TARGET
