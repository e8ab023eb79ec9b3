/// \file
/// SIKE's secret isogenies on the caller's thread.
#pragma once

#include <isosimd/detail/sike/fixed_ladder.hpp>
#include <isosimd/protocol/sike/parameters.hpp>
#include <isosimd/protocol/sike/variants.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// The isogeny whose kernel is P + [k]Q, for a secret k.
template <Field F>
struct SecretIsogeny {
  Basis<F> basis;
  F a;                             ///< of the domain
  bool fixed = false;              ///< whether the basis is the parameter set's own
  std::span<Point<F>> passengers;  ///< replaced with their images

  UnitCurve<F> domain;       ///< scratch
  Point<F> kernel;           ///< a result: P + [k]Q
  Curve<F> codomain;         ///< a result
  typename F::Mask valid{};  ///< a result: as `ChainImage::valid`
};

/// The length of the scalar of an isogeny of degree L^e.
template <class Params, unsigned L>
inline constexpr std::size_t scalar_bits = L == 2 ? Params::e2 : Params::key_bits;

/// P + [k]Q. The table for the parameter set's own basis is made on first use, and never changes.
template <class Params, unsigned L, Field F>
ISOSIMD_NOINLINE void find_kernel(SecretIsogeny<F>& isogeny, const Scalars<F::lanes>& scalars) {
  constexpr std::size_t bits = scalar_bits<Params, L>;
  if (isogeny.fixed) {
    static const FixedLadder<F, bits> ladder(isogeny.basis, isogeny.a);
    isogeny.kernel = ladder(scalars);
  } else {
    isogeny.kernel = three_point_ladder(isogeny.basis, isogeny.a, scalars, bits);
  }
}

/// Two ladders on one scalar, in the lanes of a side-by-side field.
template <Field F>
ISOSIMD_NOINLINE void run_two_ladders(std::span<SecretIsogeny<F>, 2> isogenies,
                                      const Scalars<1>& scalar, std::size_t bits) {
  const Basis<F>& first = isogenies[0].basis;
  const Basis<F>& second = isogenies[1].basis;
  const Basis<Several<F, 2>> basis{both(first.p, second.p), both(first.q, second.q),
                                   both(first.difference, second.difference)};
  const auto a = both(isogenies[0].a, isogenies[1].a);
  scatter_points<F, 2>(three_point_ladder(basis, a, {scalar[0], scalar[0]}, bits),
                       [&](std::size_t i) -> Point<F>& { return isogenies[i].kernel; });
}

/// Out of line, so that its temporaries are gone before the chain needs the stack.
template <Field F>
ISOSIMD_NOINLINE void start_at_domain(SecretIsogeny<F>& isogeny) {
  isogeny.codomain = Curve<F>::from_coefficient(isogeny.a);
  isogeny.domain = UnitCurve<F>::from_coefficient(isogeny.a);
  isogeny.domain.a24_is_two = isogeny.fixed && starting_coefficient == 6;
}

template <class Params, unsigned L>
inline constexpr std::size_t chain_exponent = L == 2 ? Params::e2 : Params::e3;

/// Derived on first use. It is never destroyed, so that a call may outlast `main`.
template <class Params, unsigned L, Field F, std::size_t N, std::size_t Passengers>
const Strategy& kept_strategy() {
  static const Strategy* const strategy =
      new Strategy(chain_strategy<L, F, N>(chain_exponent<Params, L>, Passengers));
  return *strategy;
}

/// Computes isogenies on the caller's thread.
struct OnOneCore {
  /// Multiplies two points of one curve by 3^count.
  template <Field F>
  static void triple_both(std::array<Point<F>, 2>& points, const UnitCurve<F>& unit,
                          std::size_t count) {
    if constexpr (F::ways >= 4) {
      ChainSteps<3, F>::multiply_both(points, unit, unit, count);
    } else {
      for (Point<F>& point : points) ChainSteps<3, F>::multiply(point, unit, count);
    }
  }

  /// Sets the results of one or two isogenies of degree L^e, which share their scalars.
  template <class Params, unsigned L, Field F, std::size_t N>
  static void compute(std::span<SecretIsogeny<F>, N> isogenies, const Scalars<F::lanes>& scalars) {
    if constexpr (N == 2 && F::ways < 4) {
      compute<Params, L>(isogenies.template first<1>(), scalars);
      compute<Params, L>(isogenies.template last<1>(), scalars);
    } else {
      // One ladder fills four lanes, so with no more than that a table saves more than sharing.
      if constexpr (N == 2 && F::ways >= 8) {
        run_two_ladders(isogenies, scalars, scalar_bits<Params, L>);
      } else {
        for (SecretIsogeny<F>& isogeny : isogenies) find_kernel<Params, L>(isogeny, scalars);
      }
      std::array<Chain<F>, N> chains;
      for (std::size_t i = 0; i < N; ++i) {
        start_at_domain(isogenies[i]);
        chains[i] = {&isogenies[i].codomain, &isogenies[i].kernel, isogenies[i].passengers,
                     &isogenies[i].domain};
      }
      walk_chains<L, F, N>(chains, chain_exponent<Params, L>,
                           isogenies[0].fixed ? kept_strategy<Params, L, F, N, 3>()
                                              : kept_strategy<Params, L, F, N, 0>());
      for (std::size_t i = 0; i < N; ++i) isogenies[i].valid = chains[i].valid;
    }
  }
};

/// Fp2 over F, unless F is an Fp2 already.
template <class F>
struct Quadratic : std::type_identity<Fp2<F>> {};

template <class F, class Grouping>
struct Quadratic<Fp2<F, Grouping>> : std::type_identity<Fp2<F, Grouping>> {};

/// Specialised for each variant, with `DefaultField<P>`; `Extension<F>`, the Fp2 to use for the
/// field that the user names; and the functions of `OnOneCore`.
template <class Variant>
struct VariantTraits {
  static_assert(sizeof(Variant) == 0,
                "a SIKE variant is HighThroughput, LowLatency or MultiCore<K>");
};

template <>
struct VariantTraits<HighThroughput> : OnOneCore {
  template <class P>
  using DefaultField = Fp<P>;
  template <class F>
  using Extension = typename Quadratic<F>::type;
};

template <>
struct VariantTraits<LowLatency> : OnOneCore {
  template <class P>
  using DefaultField = LowLatencyFp<P>;
  template <class F>
  using Extension = typename Quadratic<SingleField<F>>::type;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
