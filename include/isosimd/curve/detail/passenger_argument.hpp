/// \file
/// Lets an isogeny push points or bases, one or several, as `const AnyPassengers<F>&`.
#pragma once

#include <isosimd/curve/detail/affine_basis.hpp>
#include <isosimd/curve/detail/cubical.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// One T that can be changed, or a contiguous range of them.
template <class Argument, class T>
concept Replaceable = std::same_as<Argument, T&> || std::convertible_to<Argument, std::span<T>>;

template <class Argument, class F>
concept Pushable = Replaceable<Argument, Point<F>> || Replaceable<Argument, Basis<F>>;

/// A view of the caller's points or bases, which lives for one call.
template <Field F>
class PassengerArgument {
 public:
  PassengerArgument() = default;

  template <Pushable<F> T>
  PassengerArgument(T&& passengers) {  // NOLINT: it stands for the passengers
    if constexpr (Replaceable<T, Point<F>>) {
      points_ = span_of<Point<F>>(passengers);
    } else {
      bases_ = span_of<Basis<F>>(passengers);
    }
  }

  ISOSIMD_REFUSE(
      "an isogeny replaces x-coordinates with their images: pass a variable that is not const and "
      "holds a Point, a Basis, or an array or vector of either, such as from p.x_only() or "
      "basis_of",
      PassengerArgument(R&&) requires(!Pushable<R, F>));

  /// The number of points.
  [[nodiscard]] std::size_t size() const { return points_.size() + 3 * bases_.size(); }

  /// Calls push(points), which replaces them with their images on `codomain` and returns its valid
  /// lanes. `codomain` is read only afterwards, so `push` may set it. Bases cost an inversion each,
  /// and one more. A lane is not valid if a point of a basis maps to the identity, or if the images
  /// do not fit the codomain, as happens to a basis of another curve.
  template <class Push>
  [[nodiscard]] typename F::Mask replace(const Curve<F>& codomain, Push push) const {
    SecretVector<Point<F>> images;
    for (const Basis<F>& basis : bases_) {
      for (const F* x : {&basis.p, &basis.q, &basis.difference}) images.emplace_back(*x);
    }
    auto valid = push(bases_.empty() ? points_ : std::span(images));
    if (bases_.empty()) return valid;

    const F a = codomain.coefficient();
    for (const Point<F>& image : images) valid = valid & ~is_zero(image.z);
    for (std::size_t i = 0; i < bases_.size(); ++i) {
      Basis<F>& image = bases_[i];
      image = affine_basis(images[3 * i], images[3 * i + 1], images[3 * i + 2]);
      valid = valid & is_difference(image.p, image.q, image.difference, a);
    }
    return valid;
  }

 private:
  template <class T>
  static std::span<T> span_of(T& one) {
    return {&one, 1};
  }
  template <class T>
  static std::span<T> span_of(std::span<T> several) {
    return several;
  }

  std::span<Point<F>> points_;
  std::span<Basis<F>> bases_;
};

/// The field is not deduced from this parameter, so the argument may convert to it.
template <Field F>
using AnyPassengers = std::type_identity_t<PassengerArgument<F>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
