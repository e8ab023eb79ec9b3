/// \file
/// Isogenies of degree 2^e and 3^e on several cores.
#pragma once

#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/detail/scheduled_steps.hpp>
#include <isosimd/schedule/schedule.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET {

/// `isogeny_chain` for L = 2 or 3 on the cores of a schedule, with at most `threads` threads. The
/// schedule must have a passenger for each point, and three for each `Basis`. It must have
/// `exponent` steps for L = 3, and half as many, rounded up, for L = 2. A kernel that contains
/// (0, 0) is not `valid` here. Constant time.
template <unsigned L, detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] Result<ChainImage<F>, ScheduleError> isogeny_chain(
    const Schedule& schedule, const C& curve, const detail::XOnly<F>& generator,
    detail::Count exponent, const detail::AnyPassengers<F>& points = {}, Threads threads = {0}) {
  using Steps = detail::ChainSteps<L, F>;
  const std::size_t steps = Steps::count(exponent);
  if (steps == 0 || steps != schedule.strategy().steps() ||
      points.size() != schedule.shape().passengers) {
    const auto sizes = [](std::size_t a, std::size_t b) {
      return std::to_string(a) + " steps and " + std::to_string(b) + " passengers";
    };
    return ScheduleError{ScheduleError::Kind::malformed,
                         "it has " +
                             sizes(schedule.strategy().steps(), schedule.shape().passengers) +
                             ", for a chain with " + sizes(steps, points.size())};
  }
  const Curve<F>& domain = detail::curve_of(curve);
  const Point<F>& kernel = generator.point();
  const auto start = [&](std::size_t point) {
    Point<F> multiple = kernel;
    Steps::multiply(multiple, domain, steps - 1 - point);
    return multiple;
  };
  ChainImage<F> image;
  const auto is_on_domain = generator.lies_on(domain);
  image.valid = is_on_domain & points.replace(image.codomain, [&](std::span<Point<F>> pushed) {
    detail::ScheduledChain<L, F, decltype(start)> chain(domain, exponent, pushed, start);
    auto valid = chain.run(schedule, threads, image.codomain);
    if constexpr (L == 2) {
      const F twist = exponent == 1 ? detail::twist_after_two(kernel)
                                    : detail::twist_after_four(detail::twist_of(kernel, domain),
                                                               image.codomain);
      valid = valid & detail::untwist(twist, image.codomain, pushed);
    }
    return valid;
  });
  return image;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
