/// \file
/// Isogenies of degree 2^e and 3^e on several cores.
#pragma once

#include <isosimd/core/secret.hpp>
#include <isosimd/curve/small_chain.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/schedule/executor.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// The `ChainArithmetic` of a chain of small isogenies. `start(point)` returns the first value of a
/// point that the schedule gives to a ladder. `unit_domain` is as `Chain::domain`.
template <unsigned L, Field F, class Start>
class ScheduledChain {
  using Steps = ChainSteps<L, F>;

 public:
  ScheduledChain(const Curve<F>& domain, std::size_t exponent, std::span<Point<F>> passengers,
                 Start start, const UnitCurve<F>* unit_domain = nullptr)
      : steps_(exponent, StepCosts::max_width),
        count_(Steps::count(exponent)),
        passengers_(passengers),
        start_(start),
        unit_domain_(unit_domain),
        slots_(count_ + passengers.size() + 1) {
    slots_[0].curve = domain;
  }

  /// Replaces the passengers with their images. If several threads run out of memory, one alone
  /// starts again.
  ChainImage<F> run(const Schedule& schedule, Threads threads) {
    const auto attempt = [&](Threads limit) {
      for (std::size_t i = 0; i < passengers_.size(); ++i)
        slots_[count_ + i].point = passengers_[i];
      in_environment<F>([&] { execute(schedule, *this, limit); });
    };
    if (threads.count == 1 || !finds_memory([&] { attempt(threads); })) attempt({1});
    for (std::size_t i = 0; i < passengers_.size(); ++i) passengers_[i] = slots_[count_ + i].point;
    return {slots_[count_].curve, valid_};
  }

  void ladder(std::size_t point) { slots_[point].point = start_(point); }

  void multiply(std::size_t target, std::size_t source, StepRange degrees, std::size_t curve) {
    if (target != source) slots_[target].point = slots_[source].point;
    if (curve == 0 && unit_domain_ != nullptr) {
      Steps::multiply(slots_[target].point, *unit_domain_, degrees.size());
    } else {
      Steps::multiply(slots_[target].point, slots_[curve].curve, degrees.size());
    }
  }

  void push(std::span<const Task> tasks) {
    std::array<typename Steps::Push, StepCosts::max_width> vector{};
    std::size_t filled = 0;
    for (const Task task : tasks) {
      const typename Steps::Push push{&slots_[task.point].point, &slots_[task.step].isogeny};
      if (steps_.is_half(task.step)) {
        steps_.push({&push, 1}, true);
        continue;
      }
      vector[filled++] = push;
      if (filled == vector.size()) steps_.push({vector.data(), std::exchange(filled, 0)}, false);
    }
    steps_.push({vector.data(), filled}, false);
  }

  void make_isogeny(std::size_t step) {
    Slot& slot = slots_[step];
    if (step == 0) valid_ = steps_.suits_first_step(slot.point, slot.curve);
    steps_.generate(step, slot.point, slot.isogeny, slots_[step + 1].curve);
  }

  static void run_thread(const auto& work) { run_and_wipe<F>(work); }

 private:
  /// Point n, and step n's domain and isogeny. Different cores write them, so they share no line
  /// of the cache.
  struct Slot {
    alignas(64) Point<F> point;
    alignas(64) Curve<F> curve;
    alignas(64) typename Steps::Isogeny isogeny;
  };

  Steps steps_;
  std::size_t count_;
  std::span<Point<F>> passengers_;
  Start start_;
  const UnitCurve<F>* unit_domain_;
  SecretVector<Slot> slots_;
  typename F::Mask valid_{};
};

}  // namespace detail

/// `isogeny_chain` for L = 2 or 3 on the cores of a schedule, with at most `threads` threads. The
/// schedule must have a passenger for each of `points`, and `exponent` steps for L = 3 or half as
/// many, rounded up, for L = 2. A kernel that contains (0, 0) is not `valid` here.
template <unsigned L, Field F>
[[nodiscard]] Result<ChainImage<F>, ScheduleError> isogeny_chain(
    const Schedule& schedule, const Curve<F>& domain, const Point<F>& kernel, std::size_t exponent,
    std::span<Point<std::type_identity_t<F>>> points = {}, Threads threads = {0}) {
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
  const auto start = [&](std::size_t point) {
    Point<F> multiple = kernel;
    Steps::multiply(multiple, domain, steps - 1 - point);
    return multiple;
  };
  return detail::ScheduledChain<L, F, decltype(start)>(domain, exponent, points, start)
      .run(schedule, threads);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
