/// \file
/// Multiples of a point in arithmetic progression.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// P, [2]P, [3]P, ... or P, [3]P, [5]P, ..., one differential addition each. The terms are right
/// until two places after the first that is the identity.
template <Field F>
class Progression {
 public:
  /// Starts at P, with the stride P.
  void start_all(const Point<F>& p) {
    terms_[0] = stride_ = p;
    index_ = 0;
    odd_ = false;
  }

  /// Starts at P, with the stride [2]P.
  void start_odd(const Point<F>& p, const Point<F>& twice) {
    terms_[0] = terms_[2] = p;  // The term before is -P.
    stride_ = twice;
    index_ = 0;
    odd_ = true;
  }

  /// Term `index`, which is the latest one asked for or the next.
  const Point<F>& term(std::size_t index, const Curve<F>& curve) {
    if (std::exchange(index_, index) != index) {
      if (index == 1 && !odd_) {
        terms_[1] = doubled(stride_, curve);
      } else {
        add_into(terms_[index % 3], terms_[(index + 2) % 3], stride_, terms_[(index + 1) % 3]);
      }
    }
    return terms_[index % 3];
  }

 private:
  std::array<Point<F>, 3> terms_;
  Point<F> stride_;
  std::size_t index_ = 0;
  bool odd_ = false;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
