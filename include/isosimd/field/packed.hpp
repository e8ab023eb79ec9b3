/// \file
/// Several elements as one value, which stays in the lanes from one product to the next.
#pragma once

#include <isosimd/field/detail/packed/storage.hpp>
#include <isosimd/field/fp.hpp>
#include <isosimd/field/mixed.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// N elements of F, called its ways, such as the coordinates of a point. `+`, `-`, `*` and `square`
/// work way by way, and `mix` works across the ways, all in constant time.
///
/// Over a `SideBySide` field the ways share the lanes, so one product serves them all. Over any
/// other field they are N separate elements, and cost no more than N variables would. So one
/// formula serves both.
///
/// Each way can hold a sum or difference of `Terms` elements unreduced. A longer sum is reduced.
template <Field F, std::size_t N, int Terms = 1>
class Packed : public detail::Operand {
  static_assert(N >= 1 && N <= detail::most_ways && Terms >= 1,
                "a Packed value has one to eight ways, of one term or more");
  friend detail::Access;
  using Storage = detail::StorageOf<F, N>;
  using Backend = typename Storage::Backend;
  static constexpr detail::Bound bound = detail::packed_bound<Backend, Terms>;

 public:
  using Field = Packed<F, N>;             ///< The field of an expression.
  using Way = F;                          ///< The field of each way.
  static constexpr std::size_t size = N;  ///< The ways.

  /// Zero in every way.
  constexpr Packed() : limbs_{} {}
  /// Leaves the value uninitialised. Only the library uses this.
  explicit Packed(detail::Unset) {}

  /// A copy.
  Packed(const Packed&) = default;
  ~Packed() = default;

  /// From one element for each way.
  template <std::same_as<F>... Elements>
    requires(sizeof...(Elements) == N)
  explicit Packed(const Elements&... elements) {
    Storage::pack(limbs_, {&detail::Access::limbs(elements)...});
  }

  /// Computes the expression.
  template <ExpressionOf<Field> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Packed>)
  // NOLINTNEXTLINE(google-explicit-constructor): an expression stands for its value.
  ISOSIMD_INLINE Packed(E&& expression) {
    detail::evaluate_packed<Terms>(limbs_, expression);
  }

  /// \cond
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION,
                 Packed(R&&) requires detail::mistakes::NamedIn<R, Field>);
  /// \endcond

  /// Copies the ways.
  Packed& operator=(const Packed& other) {
    detail::copy_limbs(limbs_, other.limbs_);
    return *this;
  }

  /// Computes the expression, which may refer to this value.
  template <ExpressionOf<Field> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Packed>)
  ISOSIMD_INLINE Packed& operator=(E&& expression) {
    detail::evaluate_packed<Terms>(limbs_, expression);
    return *this;
  }

  /// Writes each way to an element.
  template <std::same_as<F>... Elements>
    requires(sizeof...(Elements) == N)
  void unpack(Elements&... elements) const {
    const Field& reduced = *this;
    Storage::unpack({&detail::Access::limbs(elements)...}, detail::Access::limbs(reduced));
  }

  /// The ways as elements: `const auto [x, z] = p.unpacked();`
  [[nodiscard]] std::array<F, N> unpacked() const {
    std::array<F, N> elements;
    std::apply([&](auto&... each) { unpack(each...); }, elements);
    return elements;
  }

 private:
  typename Backend::Element limbs_;
};

/// x becomes y in the lanes of the mask.
template <Field F, std::size_t N, int Terms>
void conditional_assign(const typename F::Mask& mask, Packed<F, N, Terms>& x,
                        const Packed<F, N, Terms>& y) {
  detail::StorageOf<F, N>::assign([&](std::size_t) { return mask; }, detail::Access::limbs(x),
                                  detail::Access::limbs(y));
}

/// Exchanges x and y in the lanes of the mask.
template <Field F, std::size_t N, int Terms>
void conditional_swap(const typename F::Mask& mask, Packed<F, N, Terms>& x,
                      Packed<F, N, Terms>& y) {
  detail::StorageOf<F, N>::template swap<0>(mask, detail::Access::limbs(x),
                                            detail::Access::limbs(y));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
