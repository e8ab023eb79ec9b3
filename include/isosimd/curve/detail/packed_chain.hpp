/// \file
/// Isogenies of degree 2^e and 3^e on the chain driver. The points stay packed from the second step
/// to the last.
#pragma once

#include <isosimd/curve/detail/chain_driver.hpp>
#include <isosimd/curve/detail/chain_steps.hpp>
#include <isosimd/curve/detail/packed_stack.hpp>
#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// One chain. The curve and the passengers are replaced with their images.
template <Field F>
struct Chain {
  Curve<F>* curve;
  const Point<F>* kernel;
  std::span<Point<F>> passengers;
  CurveShape shape = CurveShape::general;  ///< of the domain; it speeds up the first multiples
  typename F::Mask valid{};                ///< set to the lanes whose kernel was as required
};

/// The cheapest strategy for N chains that run together. With two chains, the passengers are pushed
/// separately from the waiting points, and so cost the same in every strategy.
template <unsigned L, Field F, std::size_t N>
Strategy chain_strategy(std::size_t steps, std::size_t passengers) {
  return optimal_strategy(steps, ChainSteps<L, F>::template costs<N>(),
                          {.passengers = N == 1 ? passengers : 0});
}

/// Runs N chains of one degree together, so that their products share the lanes of a side-by-side
/// field (Cheng, Fotiadis, Großschädl and Ryan, Algorithms 14 and 15). Only the first chain may
/// have passengers. The object is scratch, and belongs on the heap.
template <unsigned L, Field F, std::size_t N>
class PackedChains {
  static_assert(N == 1 || N == 2);
  using Steps = ChainSteps<L, F>;
  using Points = Packed<F, 2 * N>;  ///< one point of each chain

 public:
  PackedChains(std::span<Chain<F>, N> chains, const Strategy& strategy)
      : chains_(chains),
        strategy_(strategy),
        passengers_(chains[0].passengers),
        packed_(passengers_.size() + (N == 1 ? strategy.depth() : 0)),
        room_(N == 1 ? 0 : strategy.depth()),
        of_both_(room_.data()) {}

  /// first_step(curve, kernel, pushed) takes a chain's first step, as `ChainSteps::first_step`
  /// does.
  template <class FirstStep>
  void run(FirstStep first_step) {
    auto walk = tree_walk_of(strategy_);
    take_first_step(walk, first_step);
    drive_chain(walk, strategy_.steps() - 1, points_, waiting(), multiplier(),
                [this](std::size_t) { take_step(); });
    for (std::size_t i = passengers_.size(); i-- > 0;) {
      packed_.pop(passenger_);
      passenger_.unpack(passengers_[i].x, passengers_[i].z);
    }
    unpack_ways(curves_.constants, 2 * N, curve_constants());
  }

 private:
  /// The waiting points of a single chain share their values with the passengers.
  auto& waiting() {
    if constexpr (N == 1) {
      return packed_;
    } else {
      return of_both_;
    }
  }

  auto multiplier() {
    return [this](StepRange, StepRange late) { Steps::multiply(points_, curves_, late.size()); };
  }

  auto curve_constants() {
    return [this](std::size_t way) -> F& {
      return way % 2 == 0 ? chains_[way / 2].curve->c24 : chains_[way / 2].curve->a24;
    };
  }

  void pack_curves(CurveShape shape) {
    pack_ways(curves_.constants, curve_constants());
    curves_.shape = shape;
  }

  /// This step checks the kernel and may have other formulas, so it works on unpacked points.
  template <class Walk, class FirstStep>
  ISOSIMD_NOINLINE void take_first_step(Walk& walk, FirstStep first_step) {
    const std::size_t passengers = passengers_.size();
    UnpackedStack<F, N> unpacked(passengers, strategy_.depth());
    std::ranges::copy(passengers_, unpacked.of_chain(0).begin());
    pack_curves(std::min(chains_.front().shape, chains_.back().shape));
    pack_points(points_, N, [&](std::size_t i) -> auto& { return *chains_[i].kernel; });

    drive_chain(walk, 1, points_, unpacked, multiplier(), [&](std::size_t) {
      unpacked.push(points_);
      for (std::size_t i = 0; i < N; ++i) {
        const auto points = unpacked.of_chain(i).subspan(i == 0 ? 0 : passengers);
        chains_[i].valid =
            first_step(*chains_[i].curve, points.back(), points.first(points.size() - 1));
      }
      unpacked.pop(points_);
    });

    pack_curves(CurveShape::general);
    const std::span<const Point<F>> images = unpacked.of_chain(0);
    for (const Point<F>& image : images.first(passengers)) {
      pack_points(passenger_, 1, [&](std::size_t) -> auto& { return image; });
      packed_.push(passenger_);
    }
    for (std::size_t i = passengers; i < images.size(); ++i) {
      unpacked.read(spare_, i);
      waiting().push(spare_);
    }
  }

  void take_step() {
    isogenies_.generate(points_, curves_);
    if constexpr (N == 1) {
      packed_.map(isogenies_);
    } else {
      for (Points& points : of_both_.points()) isogenies_.push(points);
      typename Steps::template Isogeny<> of_first_chain;
      for (std::size_t k = 0; k < of_first_chain.constants.size(); ++k) {
        take_pair(of_first_chain.constants[k], isogenies_.constants[k], 0);
      }
      packed_.map(of_first_chain);
    }
  }

  Points points_;  ///< the generators for the next steps
  Points spare_;
  Pair<F> passenger_;
  PackedCurve<Points> curves_;
  typename Steps::template Isogeny<Points> isogenies_;
  std::span<Chain<F>, N> chains_;
  const Strategy& strategy_;
  std::span<Point<F>> passengers_;
  PackedStack<F> packed_;  ///< the passengers, and above them the waiting points if N is 1
  SecretVector<Points> room_;
  PointStack<Points> of_both_;  ///< the waiting points if N is 2
};

/// Runs chains of degree L^exponent whose kernels do not contain (0, 0).
template <unsigned L, Field F, std::size_t N>
ISOSIMD_NOINLINE void run_chains(std::span<Chain<F>, N> chains, std::size_t exponent,
                                 const Strategy& strategy) {
  Workspace<PackedChains<L, F, N>>(chains, strategy)
      ->run([=](Curve<F>& curve, const Point<F>& kernel, std::span<Point<F>> pushed) {
        return ChainSteps<L, F>::first_step(curve, kernel, exponent, pushed);
      });
}

/// An isogeny of degree 3^exponent, for an exponent of at least 1. Returns the lanes whose curve
/// and kernel were as required.
template <Field F>
typename F::Mask run_ternary_chain(Curve<F>& curve, const Point<F>& kernel, std::size_t exponent,
                                   std::span<Point<F>> passengers) {
  std::array<Chain<F>, 1> chain{{{&curve, &kernel, passengers}}};
  const Strategy strategy = chain_strategy<3, F, 1>(exponent, passengers.size());
  in_environment<F>([&] { run_chains<3, F, 1>(chain, exponent, strategy); });
  return chain[0].valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
