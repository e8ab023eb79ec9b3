/// \file
/// Lets a function that needs only a point's x take any kind of point, as `const XOnly<F>&`. It
/// includes no Boost.
#pragma once

#include <isosimd/curve/detail/twist.hpp>

#include <concepts>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P, class F>
concept PointWithY = requires(const P& p) {
  { p.x_only() } -> std::same_as<Point<F>>;
  p.y;
};

/// A copy of the point, so the caller's may be one of a chain's passengers.
template <Field F>
class XOnlyArgument {
 public:
  // NOLINTBEGIN(google-explicit-constructor): each argument stands for the point.
  XOnlyArgument(const Point<F>& p) : point_(p) {}
  XOnlyArgument(const F& x) : point_(x) {}
  XOnlyArgument(const F& x, const F& z) : point_(x, z) {}
  template <PointWithY<F> P>
  XOnlyArgument(const P& p) : point_(p.x_only()), yz_(p.y * p.z), has_y_(true) {}
  // NOLINTEND(google-explicit-constructor)

  ISOSIMD_REFUSE("a Masked result may have failed in some lanes: check .valid, and use .value",
                 XOnlyArgument(const Masked<R>&));

  [[nodiscard]] const Point<F>& point() const { return point_; }

  /// The lanes in which the point's y is one of the curve's. An x alone always belongs to the curve
  /// or to its twist.
  [[nodiscard]] typename F::Mask lies_on(const Curve<F>& e) const {
    if (!has_y_) return F::Mask::all();
    return equal(F(square(F((e.c24 + e.c24) * yz_))), twist_of(point_, e));
  }

 private:
  Point<F> point_;
  F yz_;
  bool has_y_ = false;
};

/// The field is not deduced from this parameter, so the argument may convert to it.
template <Field F>
using XOnly = std::type_identity_t<XOnlyArgument<F>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
