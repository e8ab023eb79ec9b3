/// \file
/// SIKE's secret isogenies on the caller's thread.
#pragma once

#include <isosimd/curve/detail/packed_chain.hpp>
#include <isosimd/field/fp2.hpp>
#include <isosimd/protocol/detail/sike/fixed_ladder.hpp>
#include <isosimd/protocol/sike/parameters.hpp>
#include <isosimd/protocol/sike/variants.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// The isogeny whose kernel is P + [k]Q, for a secret k.
template <Field F>
struct SecretIsogeny {
  Basis<F> basis;
  F a;                             ///< the domain's coefficient
  bool fixed = false;              ///< whether the basis is the parameter set's own
  std::span<Point<F>> passengers;  ///< replaced with their images

  Point<F> kernel;           ///< a result: P + [k]Q
  Curve<F> codomain;         ///< a result
  typename F::Mask valid{};  ///< a result: as `ChainImage::valid`
};

/// The number of bits in the secret scalar of an isogeny of degree L^e.
template <class Params, unsigned L>
inline constexpr std::size_t scalar_bits = L == 2 ? Params::e2 : Params::key_bits;

/// Sets the kernel point to P + [k]Q. The table for the parameter set's own basis is computed on
/// first use, and never changes.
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

/// Sets `codomain` to the domain, where the chain starts, and returns its shape. It is not inlined,
/// so that its temporaries leave the stack before the chain runs.
template <Field F>
ISOSIMD_NOINLINE CurveShape start_at_domain(SecretIsogeny<F>& isogeny) {
  isogeny.codomain = unit_curve(isogeny.a);
  return isogeny.fixed && starting_coefficient == 6 ? CurveShape::unit_two : CurveShape::unit;
}

template <class Params, unsigned L>
inline constexpr std::size_t chain_exponent = L == 2 ? Params::e2 : Params::e3;

/// The strategy is computed on first use. It is never destroyed, so that a thread may still use it
/// after `main` returns.
template <class Params, unsigned L, Field F, std::size_t N, std::size_t Passengers>
const Strategy& cached_strategy() {
  constexpr std::size_t steps = ChainSteps<L, F>::count(chain_exponent<Params, L>);
  static const Strategy* const strategy = new Strategy(chain_strategy<L, F, N>(steps, Passengers));
  return *strategy;
}

/// Computes isogenies on the caller's thread.
struct OnOneCore {
  /// Multiplies two points by 3^count, on a curve whose c24 is one.
  template <Field F>
  ISOSIMD_NOINLINE static void triple_both(std::array<Point<F>, 2>& points, const Curve<F>& unit,
                                           std::size_t count) {
    constexpr std::size_t width = std::min<std::size_t>(pairs_at_once<F>, 2);
    Packed<F, 2 * width> both;
    PackedCurve<Packed<F, 2 * width>> curves{.constants{}, .shape = CurveShape::unit};
    pack_curve(curves, unit);
    for (std::size_t first = 0; first < 2; first += width) {
      const auto point = [&](std::size_t i) -> Point<F>& { return points[first + i]; };
      pack_points(both, width, point);
      ChainSteps<3, F>::multiply(both, curves, count);
      unpack_points(both, width, point);
    }
  }

  /// Sets the results of one or two isogenies of degree L^e, which share their scalars.
  template <class Params, unsigned L, Field F, std::size_t N>
  static void compute(std::span<SecretIsogeny<F>, N> isogenies, const Scalars<F::lanes>& scalars) {
    if constexpr (N == 2 && pairs_at_once<F> == 1) {
      compute<Params, L>(isogenies.template first<1>(), scalars);
      compute<Params, L>(isogenies.template last<1>(), scalars);
    } else {
      std::array<Chain<F>, N> chains;
      for (std::size_t i = 0; i < N; ++i) {
        find_kernel<Params, L>(isogenies[i], scalars);
        chains[i] = {&isogenies[i].codomain, &isogenies[i].kernel, isogenies[i].passengers,
                     start_at_domain(isogenies[i])};
      }
      run_chains<L, F, N>(chains, chain_exponent<Params, L>,
                          isogenies[0].fixed ? cached_strategy<Params, L, F, N, 3>()
                                             : cached_strategy<Params, L, F, N, 0>());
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
