/// \file
/// The stacks in which a chain of packed points keeps those that wait.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/curve/point.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A stack of points, packed as many to a value as one product has room for, so that one isogeny
/// maps several at once.
template <Field F>
class PackedStack {
  static constexpr std::size_t width = pairs_at_once<F>;

 public:
  explicit PackedStack(std::size_t most) : values_((most + width - 1) / width) {}

  void push(const Pair<F>& point) {
    put_pair(values_[size_ / width], size_ % width, point);
    ++size_;
  }

  void pop(Pair<F>& point) {
    --size_;
    take_pair(point, values_[size_ / width], size_ % width);
  }

  /// Replaces every point with its image. If the last packed value holds only one point, that
  /// point is mapped as a `Pair`, which is faster.
  template <unsigned Degree>
  ISOSIMD_NOINLINE void map(const formula::Isogeny<Degree, Pair<F>>& isogeny) {
    if constexpr (width == 1) {
      for (Pair<F>& point : std::span(values_).first(size_)) isogeny.push(point);
    } else {
      formula::Isogeny<Degree, Pairs<F>> repeated;
      if (size_ > 1) join_isogenies(repeated, [&](std::size_t) -> auto& { return isogeny; });
      for (std::size_t i = 0; i + 1 < size_; i += width) repeated.push(values_[i / width]);
      if (size_ % width != 1) return;
      Pair<F> last(Unset{});
      pop(last);
      isogeny.push(last);
      push(last);
    }
  }

 private:
  SecretVector<Pairs<F>> values_;
  std::size_t size_ = 0;
};

/// A stack of values that hold one point for each of N chains. It keeps each chain's points
/// unpacked and next to each other, as the first step of a chain needs them.
template <Field F, std::size_t N>
class UnpackedStack {
 public:
  /// Leaves `spare` entries below the stack of each chain.
  UnpackedStack(std::size_t spare, std::size_t most) : size_(spare) {
    for (auto& points : points_) points.resize(spare + most);
  }

  void push(const Packed<F, 2 * N>& value) {
    unpack_points(value, N, [&](std::size_t chain) -> auto& { return points_[chain][size_]; });
    ++size_;
  }

  void pop(Packed<F, 2 * N>& value) { read(value, --size_); }

  void read(Packed<F, 2 * N>& value, std::size_t index) const {
    pack_points(value, N, [&](std::size_t chain) -> auto& { return points_[chain][index]; });
  }

  /// From the bottom up, the spare entries included.
  std::span<Point<F>> of_chain(std::size_t chain) { return {points_[chain].data(), size_}; }

 private:
  std::array<SecretVector<Point<F>>, N> points_;
  std::size_t size_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
