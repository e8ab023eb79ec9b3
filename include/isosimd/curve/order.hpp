/// \file
/// The order of a point or the degree of an isogeny, as any smooth integer with its factors.
#pragma once

#include <isosimd/curve/detail/order_mistakes.hpp>
#include <isosimd/curve/detail/order_sources.hpp>
#include <isosimd/curve/order_error.hpp>
#include <isosimd/curve/prime_power.hpp>

#include <boost/multiprecision/cpp_int.hpp>
#include <concepts>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// A positive integer of at most 16384 bits whose primes are below `smoothness_bound`, with its
/// factors. An order is always public: nothing here takes constant time.
///
/// It is made from a *source*: a formula such as "2^3*3^2*7", a built-in integer, an integer of
/// Boost.Multiprecision, or one or more `PrimePower`s in any sequence. A function that takes an
/// order also takes a source, and then factors it at each call. If that source is no order, no lane
/// of the result is valid, and `parse` says why.
class Order : public detail::order_mistakes::OrderTag {
 public:
  /// 1.
  Order() = default;
  /// `parse(source).value()`, so a source that is no order ends the program with the cause. Use
  /// `parse` for a program's input.
  template <detail::OrderSource Source>
  Order(const Source& source)  // NOLINT(google-explicit-constructor): it stands for the integer.
      : factors_(detail::factors_of(source).value()) {}
  /// The same for a list, as in `Order{{2, 3}, {7, 1}}`.
  Order(std::initializer_list<PrimePower> powers) : Order(std::span(powers)) {}
  /// \cond
  ISOSIMD_REFUSE(ISOSIMD_NO_INTEGER, Order(R&&) requires detail::FloatingPoint<R>);
  ISOSIMD_REFUSE("an Order is one integer: write Order(\"2^3\"), or Order{{2, 3}} for its factors",
                 Order(L, R) requires detail::IntegerLike<L>);
  ISOSIMD_REFUSE("parse gives a Result, which may hold an error: write Order::parse(text).value()",
                 Order(const Result<L, R>&));
  /// \endcond

  /// The order, or why the source is none. Factoring takes microseconds if the primes are small.
  /// The slowest refusal, of 16384 bits that are not smooth, takes a fraction of a second.
  template <detail::OrderSource Source>
  static Result<Order, OrderError> parse(const Source& source) {
    return from(detail::factors_of(source));
  }

  /// The same for a list, as in `Order::parse({{2, 3}, {7, 1}})`.
  static Result<Order, OrderError> parse(std::initializer_list<PrimePower> powers) {
    return parse(std::span(powers));
  }

  /// The same for a formula in which p is the prime of F, as in `Order::parse<F>("(p-1)/2")`.
  template <Field F>
  static Result<Order, OrderError> parse(std::string_view text) {
    return from(detail::factors_of(text, &detail::prime_as_integer<typename F::Prime>));
  }

  /// The powers of its distinct primes, from the least prime up. 1 has none.
  [[nodiscard]] std::span<const PrimePower> factors() const& { return factors_; }
  /// A temporary gives a vector, since a view of it would dangle.
  [[nodiscard]] auto factors() const&& { return factors_; }

  /// The integer.
  [[nodiscard]] boost::multiprecision::cpp_int value() const {
    return boost::multiprecision::cpp_int(detail::product_of(factors_));
  }

  /// Whether the integers are equal.
  friend bool operator==(const Order& m, const Order& n) { return m.factors_ == n.factors_; }
  /// The same for a source, which need not be an order.
  template <detail::OrderSource Source>
  friend bool operator==(const Order& order, const Source& source) {
    const auto other = parse(source);
    return other && order == *other;
  }

  /// The factors as Sage prints them, as in "2^3 * 3^2 * 7". `parse` reads that back.
  friend std::string to_string(const Order& order) {
    std::string text;
    for (const auto& [prime, exponent] : order.factors_) {
      text += (text.empty() ? "" : " * ") + std::to_string(prime);
      if (exponent > 1) text += "^" + std::to_string(exponent);
    }
    return text.empty() ? "1" : text;
  }

  /// Prints `to_string(order)`.
  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                                      const Order& order) {
    return stream << to_string(order).c_str();
  }

 private:
  static Result<Order, OrderError> from(detail::FactorsOrError factors) {
    if (!factors) return factors.error();
    Order order;
    order.factors_ = *std::move(factors);
    return order;
  }

  detail::PrimePowers factors_;
};

/// base^order. Constant time in the base.
template <Expression E, std::same_as<Order> N>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, const N& order) {
  return pow(std::forward<E>(base), order.value());
}

}  // namespace isosimd::inline ISOSIMD_TARGET
