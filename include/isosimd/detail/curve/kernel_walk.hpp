/// \file
/// A strategy's walk over points, for steps that move the curve and all waiting points in one call.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/core/workspace.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `multiplied(point, range)` returns the point times the degrees of a range of steps.
/// `take_step(step, kernel, targets)` replaces the targets with their images. They number fewer
/// than the passengers and the strategy's depth together.
template <Field F, class Multiplied, class TakeStep>
void walk_kernel(const Strategy& strategy, const Point<F>& kernel, std::span<Point<F>> passengers,
                 Multiplied multiplied, TakeStep take_step) {
  SecretVector<Point<F>> points(passengers.size() + strategy.depth());
  std::ranges::copy(passengers, points.begin());
  Point<F>* const stack = points.data() + passengers.size();
  stack[0] = kernel;
  in_environment<F>([&] {
    walk(
        strategy,
        [&](std::size_t slot, StepRange range) {
          stack[slot + 1] = multiplied(stack[slot], range);
        },
        [&](std::size_t slot, std::size_t step) {
          take_step(step, stack[slot], std::span(points.data(), passengers.size() + slot));
        },
        [](std::size_t, std::size_t) {});
  });
  std::copy_n(points.begin(), passengers.size(), passengers.begin());
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
