/// \file
/// Lets a function take an `Order`, or anything that one is made from, as `const AnyOrder<F>&`.
#pragma once

#include <isosimd/curve/order.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An order for a call over F. It is false if the source is no order, or is too large for any point
/// over F to have it. Otherwise its value fits in `order_words<F>`.
template <class F>
class OrderArgument {
 public:
  // NOLINTBEGIN(google-explicit-constructor): each stands for the order.
  OrderArgument(const Order& order) { assign(order.factors()); }

  template <class E>
  OrderArgument(const Result<Order, E>& parsed) {
    if (parsed) assign(parsed->factors());
  }

  template <OrderSource Source>
  OrderArgument(const Source& source) {
    const FactorsOrError factors = factors_of(source, &prime_as_integer<typename F::Prime>);
    if (factors) assign(*factors);
  }

  OrderArgument(std::initializer_list<PrimePower> powers) : OrderArgument(std::span(powers)) {}
  // NOLINTEND(google-explicit-constructor)

  ISOSIMD_REFUSE(ISOSIMD_NO_INTEGER, OrderArgument(R&&) requires FloatingPoint<R>);
  ISOSIMD_REFUSE(
      "an order is public and the same in all lanes, unlike Integers: pass an Order, an integer or "
      "a formula",
      OrderArgument(const R& n) requires requires { n.bytes; } || requires { n.value.bytes; });

  /// For a base that is known to be prime. It may pass `smoothness_bound`.
  static OrderArgument of_prime(PrimePower power) {
    OrderArgument order;
    if (power.exponent < most_bits) order.assign({&power, power.exponent == 0 ? 0U : 1U});
    return order;
  }

  explicit operator bool() const { return value_ != 0; }
  [[nodiscard]] PrimeFactors factors() const { return factors_; }
  [[nodiscard]] const PublicInteger& value() const { return value_; }
  [[nodiscard]] bool divides(const PublicInteger& n) const { return *this && n % value_ == 0; }

 private:
  static constexpr std::size_t most_bits = 64 * order_words<F>;

  OrderArgument() = default;

  void assign(PrimeFactors factors) {
    PublicInteger value = product_of(factors);
    if (bit_count(value) > most_bits) return;
    value_ = std::move(value);
    factors_.assign(factors.begin(), factors.end());
  }

  PrimePowers factors_;
  PublicInteger value_;
};

/// The field is not deduced from this parameter, so the argument may convert to it.
template <class F>
using AnyOrder = std::type_identity_t<OrderArgument<F>>;

/// L^exponent, for the functions that take L as a template argument.
template <unsigned L, class F>
OrderArgument<F> power_order(std::size_t exponent) {
  return OrderArgument<F>::of_prime(power_of<L>(exponent));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
