// The fusions, counted; and the parts of the interface that are not arithmetic.
#include <isosimd/field/field.hpp>

#include <catch2/catch.hpp>
#include <cfenv>

#include "support/counting_backend.hpp"

using namespace isosimd;
using test::OperationCounts;

namespace {

using Float = Fp<P511, Lanes<4>, FloatRadix<47>>;
using Integer = Fp<P511, Lanes<4>, Radix<29>>;

/// The operations that formula(a, b, c, d) makes.
template <class F, class Formula>
OperationCounts cost(Formula formula) {
  const F x = F::one();
  return test::count_operations([&] { formula(x, x, x, x); });
}

/// Lane i is first + i.
template <class F>
F counting_from(std::uint8_t first) {
  std::array<typename F::Bytes, F::lanes> bytes{};
  for (auto& lane : bytes) lane[0] = first++;
  return F::from_bytes(bytes).value();
}

template <class F>
std::vector<int> low_bytes(const F& x) {
  std::vector<int> bytes;
  for (const auto& lane : x.to_bytes()) bytes.push_back(lane[0]);
  return bytes;
}

template <class Node>
concept UsableWhenNamed =
    requires(Node& node) { Float(node); } || requires(Node& node) { node* node; };

}  // namespace

#define COST(F, expression)                                                          \
  cost<F>([](const F& a, const F& b, const F& c, [[maybe_unused]] const F& d) -> F { \
    return expression;                                                               \
  })

TEST_CASE("sums and products fuse", "[field]") {
  using F = Fp<P511, Lanes<4>, FloatRadix<47>, test::Counted>;
  CHECK(COST(F, a * b - c * d) == OperationCounts{.products = 2, .reductions = 1});
  CHECK(COST(F, (a + b) * (c - d)) == OperationCounts{.products = 1, .reductions = 1});
  CHECK(COST(F, square(a + b - c)) ==
        OperationCounts{.squares = 1, .reductions = 1, .carries = 0, .partial_reductions = 1});
  CHECK(COST(F, a + b + c + d) == OperationCounts{.partial_reductions = 1});
  // A fifth product would overflow a column.
  CHECK(COST(F, a * b + b * c + c * d + d * a).reductions == 1);
  CHECK(COST(F, a * b + b * c + c * d + d * a + a * c).reductions == 2);

  using Narrow = Fp<P511, Lanes<4>, Radix<29>, test::Counted>;
  CHECK(COST(Narrow, (a + b) * c) == OperationCounts{.products = 1, .reductions = 1});
  CHECK(COST(Narrow, (a + b) * (c - d)) ==
        OperationCounts{.products = 1, .reductions = 1, .carries = 1});
  CHECK(COST(Narrow, a * b - c * d) ==
        OperationCounts{.products = 2, .reductions = 1, .carries = 1});
}

TEST_CASE("independent products share one call side by side", "[field]") {
  using F = Fp<P511, SideBySide<Lanes<4>>, FloatRadix<47>, test::Counted>;
  CHECK(COST(F, together(a * b, (a + b) * c, square(d), c * d)[0]) ==
        OperationCounts{.products = 1, .reductions = 1});
  CHECK(COST(F, together(square(a), square(b + c))[0]) ==
        OperationCounts{.squares = 1, .reductions = 1});
}

TEST_CASE("a named node cannot be used", "[field]") {
  using Sum = decltype(Float::one() + Float::one());
  STATIC_REQUIRE(std::is_constructible_v<Float, Sum>);
  STATIC_REQUIRE(!UsableWhenNamed<Sum>);
  STATIC_REQUIRE(UsableWhenNamed<decltype(lazy(Float::one() + Float::one()))>);
  STATIC_REQUIRE(!std::is_constructible_v<bool, Float::Mask>);
}

TEST_CASE("an expression outlives its operands, unless it borrows them", "[field]") {
  const auto formula = [](Float t) { return mixed_add_sub(square(t), -t) * t + t - t * t; };
  const auto twice = [](Float t) { return t + t; };
  const Float result = formula(Float::from_integer(5)) * twice(Float::from_integer(1));
  CHECK(low_bytes(result) == std::vector{160, 260 % 256, 160, 260 % 256});

  const Float& x = Float::one();
  STATIC_REQUIRE(sizeof(x * x - square(x)) == 3 * sizeof x);
  STATIC_REQUIRE(sizeof(-mix<Form{}>(x) + x) == 2 * sizeof x);
  using namespace borrowing;
  STATIC_REQUIRE(sizeof(x * x - square(x)) == 3 * sizeof(void*));
  STATIC_REQUIRE(sizeof(-mix<Form{}>(x) + x) == 2 * sizeof(void*));
}

TEST_CASE("bytes that are not below p are refused, in their lane alone", "[field]") {
  auto bytes = counting_from<Float>(1).to_bytes();
  detail::words_to_bytes(bytes[2], P511::value);
  CHECK(Float::from_bytes(bytes).error() == Error::not_canonical);

  const auto [value, valid] = Float::from_bytes_masked(bytes);
  CHECK(declassify(valid).to_ulong() == 0b1011);
  CHECK(low_bytes(value) == std::vector{1, 2, 0, 4});

  --bytes[2][0];
  CHECK(Float::from_bytes(bytes).value().to_bytes() == bytes);
}

TEMPLATE_TEST_CASE("lanes move by mask and by index", "[field]", Float, Integer) {
  using F = TestType;
  F x = counting_from<F>(10);
  F y = counting_from<F>(20);
  conditional_swap(F::Mask::from_bits(0b0110), x, y);
  CHECK(low_bytes(x) == std::vector{10, 21, 22, 13});
  CHECK(low_bytes(y) == std::vector{20, 11, 12, 23});
  CHECK(low_bytes(permute(x, {3, 3, 0, 1})) == std::vector{13, 13, 10, 21});
  x.set_lane(1, y, 3);
  CHECK(x.lane(1)[0] == 23);
  CHECK(low_bytes<F>(F::from_integer(40) * F::template power_of_two<-3>()) ==
        std::vector{5, 5, 5, 5});
}

TEST_CASE("layouts convert into each other", "[field]") {
  using Scalar = Fp<P511, Lanes<1>, Radix<64>>;
  const Float x = inverse(counting_from<Float>(2));
  CHECK(convert<Integer>(x).to_bytes() == x.to_bytes());
  CHECK(convert<Float>(convert<Integer>(x)).to_bytes() == x.to_bytes());
  CHECK(Float::broadcast(Scalar::broadcast(x, 2)).lane(0) == x.lane(2));
}

TEST_CASE("the caller's rounding mode neither matters nor changes", "[field]") {
  const auto formula = [] {
    const auto x = counting_from<Float>(2);
    return Float(inverse(x) * (x + x + x + x + x) + inverse(x + x)).to_bytes();
  };
  const auto expected = formula();
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    std::feclearexcept(FE_ALL_EXCEPT);
    const auto bytes = formula();
    const int raised = std::fetestexcept(FE_ALL_EXCEPT);
    const int kept = std::fegetround();
    std::fesetround(FE_TONEAREST);
    CHECK(bytes == expected);
    CHECK(raised == 0);
    CHECK(kept == mode);
  }
}
