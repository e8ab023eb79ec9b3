/// \file
/// The arithmetic behind a schedule, for isogenies of degree 2^e and 3^e.
#pragma once

#include <isosimd/core/secret.hpp>
#include <isosimd/curve/detail/chain_steps.hpp>
#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/schedule/executor.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The `ChainArithmetic` of a chain of degree L^exponent. start(point) returns the first value of a
/// point that the schedule assigns to a ladder. `shape` describes the domain.
template <unsigned L, Field F, class Start>
class ScheduledChain {
  using Steps = ChainSteps<L, F>;

 public:
  ScheduledChain(const Curve<F>& domain, std::size_t exponent, std::span<Point<F>> passengers,
                 Start start, CurveShape shape = CurveShape::general)
      : exponent_(exponent),
        count_(Steps::count(exponent)),
        domain_(domain),
        passengers_(passengers),
        start_(start),
        slots_(count_ + passengers.size() + 1) {
    slots_[0].curve = packed(domain, shape);
  }

  /// Sets the codomain, replaces the passengers with their images, and returns the lanes whose
  /// curve and kernel were as required. If memory runs out with several threads, it starts again
  /// with one.
  typename F::Mask run(const Schedule& schedule, Threads threads, Curve<F>& codomain) {
    const auto attempt = [&](Threads limit) {
      for (std::size_t i = 0; i < passengers_.size(); ++i)
        slots_[count_ + i].point = packed(passengers_[i]);
      in_environment<F>([&] { execute(schedule, *this, limit); });
    };
    if (threads.count == 1 || !finds_memory([&] { attempt(threads); })) attempt({1});
    for (std::size_t i = 0; i < passengers_.size(); ++i)
      passengers_[i] = unpacked_point(slots_[count_ + i].point);
    slots_[count_].curve.constants.unpack(codomain.c24, codomain.a24);
    return valid_;
  }

  void ladder(std::size_t point) { slots_[point].point = packed(start_(point)); }

  void multiply(std::size_t result, std::size_t source, StepRange degrees, std::size_t curve) {
    if (result != source) slots_[result].point = slots_[source].point;
    Steps::multiply(slots_[result].point, slots_[curve].curve, degrees.size());
  }

  void push(std::span<const Task> tasks) {
    std::array<typename Steps::Push, StepCosts::max_width> vector{};
    std::size_t filled = 0;
    for (const Task task : tasks) {
      if (has_degree_two(task.step)) {
        degree_two_->push(slots_[task.point].point);
        continue;
      }
      vector[filled++] = {&slots_[task.point].point, &slots_[task.step].isogeny};
      if (filled == vector.size()) Steps::push({vector.data(), std::exchange(filled, 0)});
    }
    Steps::push({vector.data(), filled});
  }

  void make_isogeny(std::size_t step) {
    Slot& slot = slots_[step];
    if (step == 0) valid_ = Steps::suits_first_step(unpacked_point(slot.point), domain_, exponent_);
    if (has_degree_two(step)) return degree_two_->generate(slot.point, slots_[1].curve);
    slot.isogeny.generate(slot.point, slots_[step + 1].curve);
  }

  static void run_thread(const auto& work) { run_and_wipe<F>(work); }

 private:
  /// Point n, and step n's domain and isogeny. Different cores write them, so each has its own
  /// cache lines.
  struct Slot {
    alignas(64) Pair<F> point;
    alignas(64) PackedCurve<Pair<F>> curve;
    alignas(64) typename Steps::template Isogeny<> isogeny;
  };

  [[nodiscard]] bool has_degree_two(std::size_t step) const {
    return step == 0 && Steps::starts_with_degree_two(exponent_);
  }

  std::size_t exponent_;
  std::size_t count_;
  const Curve<F>& domain_;
  std::span<Point<F>> passengers_;
  Start start_;
  Workspace<formula::Isogeny<2, Pair<F>>> degree_two_;
  SecretVector<Slot> slots_;
  typename F::Mask valid_{};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
