// `Order`: each way to write one, its text, and its limits.
#include <isosimd/curve/order.hpp>
#include <isosimd/field/fp.hpp>

#include <array>
#include <catch2/catch.hpp>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

using namespace isosimd;
using boost::multiprecision::cpp_int;
using Cause = OrderError::Cause;

TEST_CASE("every source gives the same order", "[curve]") {
  const Order order = Order::parse("2^3*3^2*7").value();
  const std::vector<PrimePower> factors{{2, 3}, {3, 2}, {7, 1}};
  CHECK(std::ranges::equal(order.factors(), factors));
  CHECK(order.value() == 504);
  CHECK(order == Order(504));
  CHECK(order == Order(cpp_int(252) * 2));
  CHECK(order == Order(factors));
  CHECK(order == Order{{7, 1}, {2, 1}, {5, 0}, {3, 2}, {2, 2}});
  CHECK(order == Order::parse({{2, 3}, {3, 2}, {7, 1}}).value());
  CHECK(order == Order(std::string("(1009 - 1) / 2")));
  CHECK(order == Order::parse<Fp<Prime<"503">, Lanes<1>>>("p+1").value());
  CHECK(Order(detail::DoubleWord{3} << 100) == "3 * 2^100");
  CHECK(Order(PrimePower{7, 2}) == 49);
  CHECK(order != 505);
  CHECK(order != 0);
  CHECK(Order() == 1);
  CHECK(Order(1).factors().empty());
}

TEST_CASE("an order prints as Sage prints its factors", "[curve]") {
  std::ostringstream stream;
  stream << Order(504) << ", " << Order(1) << ", " << Order(cpp_int(1) << 300);
  CHECK(stream.str() == "2^3 * 3^2 * 7, 1, 2^300");
  CHECK(Order::parse(to_string(Order(504))).value() == 504);
}

TEST_CASE("the factors are ascending primes with the right product", "[curve]") {
  int wrong = 0;
  for (std::uint32_t n = 1; n < 3000; ++n) {
    const Order order = n;
    std::uint32_t last = 0;
    for (const PrimePower& factor : order.factors()) {
      wrong += !detail::is_prime(factor.prime) || factor.prime <= last || factor.exponent == 0;
      last = factor.prime;
    }
    wrong += order.value() != n;
  }
  CHECK(wrong == 0);

  // 16381 and 16411 lie on both sides of a block's end, and 16777213 is the last prime allowed.
  const Order large{{3, 137}, {16381, 2}, {16411, 3}, {16777199, 1}, {16777213, 2}};
  CHECK(Order(large.value()) == large);
}

TEST_CASE("a source that is no order is refused with its cause", "[curve]") {
  const auto cause = [](const auto& source) { return Order::parse(source).error().cause; };
  CHECK(cause(0) == Cause::not_positive);
  CHECK(cause(-6) == Cause::not_positive);
  CHECK(cause("2-8") == Cause::not_positive);
  CHECK(cause(cpp_int(-6)) == Cause::not_positive);
  CHECK(cause(2 * 16777259) == Cause::not_smooth);  // the first prime above 2^24
  CHECK(cause("2^127-1") == Cause::not_smooth);
  CHECK(cause(PrimePower{16777259, 1}) == Cause::not_smooth);
  for (const std::uint32_t base : {0U, 1U, 9U})
    CHECK(cause(PrimePower{base, 1}) == Cause::not_prime);

  CHECK(Order(cpp_int(1) << 16383) == PrimePower{2, 16383});
  CHECK(cause(cpp_int(1) << 16384) == Cause::too_large);
  CHECK(cause(std::array{PrimePower{2, 16383}, PrimePower{3, 1}}) == Cause::too_large);
  CHECK(cause(PrimePower{3, std::numeric_limits<std::size_t>::max()}) == Cause::too_large);
  CHECK(Order::parse("2^2^2^2^2^2").error().formula.cause == FormulaError::Cause::too_large);

  CHECK_THAT(describe(Order::parse("2^3 7").error()), Catch::Contains("offset 4"));
  CHECK_THAT(describe(Order::parse("p+1").error()), Catch::Contains("Order::parse<F>"));
  CHECK_THAT(describe(Order::parse("2^61-1").error()), Catch::Contains("above 2^24"));
  CHECK(Result<Order>(Order::parse("")).error() == Error::malformed_text);
  CHECK(Result<Order>(Order::parse(0)).error() == Error::not_smooth);
}
