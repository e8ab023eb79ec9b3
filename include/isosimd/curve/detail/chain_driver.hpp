/// \file
/// The chain driver: it keeps the multiples of a kernel's generator as a strategy demands. It knows
/// no formula and no type of point. Every chain on one core runs on it, and so do the rounds of
/// CSIDH and CTIDH, and the digits of a discrete logarithm.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Takes the next `count` steps of a `TreeWalk`. `point` generates the kernel of the steps that
/// come next, and `waiting` holds the generators for later steps. A point may be of any type, such
/// as a packed value or a pair of points.
///
/// - `waiting.push(point)` and `waiting.pop(point)` are a stack. What lies in it at the start stays
///   at its bottom, so passengers that have the points' type can ride there.
/// - `multiply(early, late)` multiplies `point`, which serves both ranges of steps, by the degrees
///   of `late`. Its old value has just been pushed.
/// - `take_step(step)` moves to the codomain of the isogeny whose kernel `point` generates, and
///   replaces the waiting points and the passengers with their images.
///
/// If the first or last steps have other formulas or another type of point, call it once for each
/// part with the same walk, and convert `point` and `waiting` in between.
template <class Walk, class Generator, class Stack, class Multiply, class TakeStep>
void drive_chain(Walk& walk, std::size_t count, Generator& point, Stack& waiting, Multiply multiply,
                 TakeStep take_step) {
  walk.advance(
      count,
      [&](std::size_t, StepRange early, StepRange late) {
        waiting.push(point);
        multiply(early, late);
      },
      [&](std::size_t slot, std::size_t step) {
        take_step(step);
        if (slot > 0) waiting.pop(point);
      });
}

/// The plain stack for `drive_chain`, in memory that the caller owns.
template <class T>
class PointStack {
 public:
  PointStack() = default;
  /// The first `size` entries of `room` are on the stack already.
  explicit PointStack(T* room, std::size_t size = 0) : room_(room), size_(size) {}

  void push(const T& point) { room_[size_++] = point; }
  void pop(T& point) { point = room_[--size_]; }
  /// From the bottom up.
  [[nodiscard]] std::span<T> points() const { return {room_, size_}; }

 private:
  T* room_ = nullptr;
  std::size_t size_ = 0;
};

/// `drive_chain` for a whole chain whose generators and passengers all have one type. It calls
/// multiply(point, steps) and take_step(step, generator, pushed), where `pushed` holds the
/// passengers and the waiting points: fewer than the passengers and the strategy's depth together.
template <class T, class Multiply, class TakeStep>
void drive_plain_chain(const Strategy& strategy, const T& generator, std::span<T> passengers,
                       Multiply multiply, TakeStep take_step) {
  SecretVector<T> room(passengers.size() + strategy.depth());
  std::ranges::copy(passengers, room.begin());
  PointStack<T> waiting(room.data(), passengers.size());
  T& point = room.back() = generator;
  auto walk = tree_walk_of(strategy);
  drive_chain(
      walk, strategy.steps(), point, waiting,
      [&](StepRange, StepRange late) { multiply(point, late); },
      [&](std::size_t step) { take_step(step, point, waiting.points()); });
  std::ranges::copy(waiting.points(), passengers.begin());
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
