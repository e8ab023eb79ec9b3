/// \file
/// Isogenies of degree 2^e and 3^e, as chains of small ones. chain.hpp adds the other primes, whose
/// engine SIKE need not compile.
#pragma once

#include <isosimd/core/secret.hpp>
#include <isosimd/detail/curve/chain_steps.hpp>
#include <isosimd/detail/curve/even_chain.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// One chain. The curve and the passengers are replaced with their images.
template <Field F>
struct Chain {
  Curve<F>* curve;
  const Point<F>* kernel;
  std::span<Point<F>> passengers;
  /// The domain once more, or null. Over a quarter of all multiples lie on it.
  const UnitCurve<F>* domain = nullptr;
  typename F::Mask valid{};  ///< set to the lanes whose kernel was as required
};

/// The cheapest strategy for N chains in step, with so many passengers in all.
template <unsigned L, Field F, std::size_t N>
Strategy chain_strategy(std::size_t exponent, std::size_t passengers) {
  using Steps = ChainSteps<L, F>;
  return optimal_strategy(Steps::count(exponent), Steps::costs(N),
                          {.passengers = (passengers + N - 1) / N});
}

/// Walks N chains of one degree in step, so that their products share the lanes of a side-by-side
/// field (Cheng, Fotiadis, Großschädl and Ryan, Algorithms 14 and 15).
template <unsigned L, Field F, std::size_t N>
class ChainWalk {
  static_assert(N == 1 || N == 2);
  using Steps = ChainSteps<L, F>;

 public:
  ChainWalk(std::span<Chain<F>, N> chains, std::size_t exponent, const Strategy& strategy)
      : chains_(chains),
        strategy_(strategy),
        steps_(exponent, most_pushes()),
        slots_(strategy.depth() + 1) {
    pushes_.reserve(most_pushes());
  }

  void run() {
    for (std::size_t i = 0; i < N; ++i) {
      slots_[0][i] = *chains_[i].kernel;
      if (strategy_.steps() == 0) chains_[i].valid = is_zero(slots_[0][i].z);
    }
    walk(
        strategy_, [&](std::size_t slot, StepRange range) { multiply(slot, range.size()); },
        [&](std::size_t slot, std::size_t step) { generate(slot, step); },
        [&](std::size_t waiting, std::size_t step) { push(waiting, step); });
  }

 private:
  [[nodiscard]] std::size_t most_pushes() const {
    std::size_t total = N * strategy_.depth();
    for (const Chain<F>& chain : chains_) total += chain.passengers.size();
    return total;
  }

  auto slot_of(std::size_t slot) {
    return [this, slot](std::size_t i) -> Point<F>& { return slots_[slot][i]; };
  }

  void multiply(std::size_t slot, std::size_t steps) {
    auto& points = slots_[slot + 1] = slots_[slot];
    const auto on = [&](auto curve) {
      if constexpr (N == 2) {
        Steps::multiply_both(points, *(chains_[0].*curve), *(chains_[1].*curve), steps);
      } else {
        Steps::multiply(points[0], *(chains_[0].*curve), steps);
      }
    };
    is_on_unit_domain_ ? on(&Chain<F>::domain) : on(&Chain<F>::curve);
  }

  void generate(std::size_t slot, std::size_t step) {
    is_on_unit_domain_ = false;
    if constexpr (N > 1) {
      if (step > 0) return generate_at_once(slot);
    }
    for (std::size_t i = 0; i < N; ++i) {
      if (step == 0) chains_[i].valid = steps_.suits_first_step(slots_[slot][i], *chains_[i].curve);
      steps_.generate(step, slots_[slot][i], isogenies_[i], *chains_[i].curve);
    }
  }

  void generate_at_once(std::size_t slot) {
    SmallIsogeny<Steps::degree, Several<F, N>> isogeny;
    Curve<Several<F, N>> codomain;
    isogeny.generate(gathered_points<F, N>(slot_of(slot)), codomain);
    for (std::size_t k = 0; k < isogeny.constants.size(); ++k) {
      scatter<F, N>(isogeny.constants[k],
                    [&](std::size_t i) -> F& { return isogenies_[i].constants[k]; });
    }
    scatter<F, N>(codomain.a24, [&](std::size_t i) -> F& { return chains_[i].curve->a24; });
    scatter<F, N>(codomain.c24, [&](std::size_t i) -> F& { return chains_[i].curve->c24; });
  }

  void push(std::size_t waiting, std::size_t step) {
    pushes_.clear();
    for (std::size_t i = 0; i < N; ++i) {
      for (std::size_t slot = 0; slot < waiting; ++slot) {
        pushes_.push_back({&slots_[slot][i], &isogenies_[i]});
      }
      for (Point<F>& point : chains_[i].passengers) pushes_.push_back({&point, &isogenies_[i]});
    }
    steps_.push(pushes_, steps_.is_half(step));
  }

  std::span<Chain<F>, N> chains_;
  const Strategy& strategy_;
  bool is_on_unit_domain_ = chains_[0].domain != nullptr;
  Steps steps_;
  SecretVector<std::array<Point<F>, N>> slots_;
  std::array<typename Steps::Isogeny, N> isogenies_;
  std::vector<typename Steps::Push> pushes_;
};

template <unsigned L, Field F, std::size_t N>
ISOSIMD_NOINLINE void walk_chains(std::span<Chain<F>, N> chains, std::size_t exponent,
                                  const Strategy& strategy) {
  Workspace<ChainWalk<L, F, N>>(chains, exponent, strategy)->run();
}

/// An isogeny of degree 3^exponent. Returns the lanes whose curve and kernel were as required.
template <Field F>
typename F::Mask walk_ternary_chain(Curve<F>& curve, const Point<F>& kernel, std::size_t exponent,
                                    std::span<Point<F>> passengers) {
  std::array<Chain<F>, 1> chain{{{&curve, &kernel, passengers}}};
  walk_chains<3, F, 1>(chain, exponent, chain_strategy<3, F, 1>(exponent, passengers.size()));
  return chain[0].valid;
}

}  // namespace detail

/// The end of a chain of isogenies.
template <Field F>
struct ChainImage {
  Curve<F> codomain;  ///< The last curve.
  /// The lanes whose curve and kernel were as required. The results in the others mean nothing.
  typename F::Mask valid;
};

namespace detail {

/// A chain whose steps walk(curve) takes, unless there are none, or more than the order of any
/// point over F has factors.
template <Field F, class Walk>
ChainImage<F> chain_image(const Curve<F>& domain, const Point<F>& kernel, std::size_t exponent,
                          Walk walk) {
  ChainImage<F> image{domain, {}};
  if (exponent == 0) {
    image.valid = is_identity(kernel) & ~is_singular(domain);
  } else if (exponent <= 8 * sizeof(typename F::Bytes)) {
    image.valid = walk(image.codomain);
  }
  return image;
}

}  // namespace detail

/// The isogeny of degree L^exponent, for L = 2 or 3, whose kernel `kernel` generates. Replaces each
/// of `points` with its image. The kernel point must have exactly that order.
///
/// It follows the strategy that is cheapest for this field's layout and this many points. Constant
/// time: it depends on the degree and the number of points alone.
///
/// For L = 2 the codomain is known only up to a quadratic twist, as x-coordinates show no more.
/// Degree 2 itself costs a square root, and is not `valid` where the kernel is (0, 0) and the
/// codomain has no Montgomery model over F. That happens to no supersingular curve over Fp2.
template <unsigned L, Field F>
  requires(L == 2 || L == 3)
[[nodiscard]] ChainImage<F> isogeny_chain(const Curve<F>& domain, const Point<F>& kernel,
                                          std::size_t exponent,
                                          std::span<Point<std::type_identity_t<F>>> points = {}) {
  return detail::chain_image(domain, kernel, exponent, [&](Curve<F>& curve) {
    if constexpr (L == 2) {
      return detail::walk_even_chain(curve, kernel, exponent, points);
    } else {
      return detail::walk_ternary_chain(curve, kernel, exponent, points);
    }
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET
