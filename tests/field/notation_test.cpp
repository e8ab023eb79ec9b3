// Integers, quotients, comparisons, big exponents, random elements and Fp with Fp2.
// fp2_test.cpp and bounds_test.cpp compare whole formulas of these with the oracle.
#include <isosimd/field/fp2.hpp>

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch.hpp>
#include <cstdint>
#include <limits>
#include <set>
#include <tuple>
#include <vector>

#include "as_constant.hpp"
#include "support/counting_backend.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using boost::multiprecision::cpp_int;

namespace {

using Toy = Prime<"419">;
using B = Fp<Toy, Lanes<4>>;
using F = Fp2<B>;
using Grouped = Fp2<B, ComplexLanes<2>>;
using Large = Fp<Prime<"5*2^248-1">, Lanes<1>>;
const cpp_int large_prime = 5 * (cpp_int(1) << 248) - 1;

cpp_int integer(const auto& digits) {
  cpp_int x;
  import_bits(x, digits.begin(), digits.end(), 8 * sizeof digits[0], false);
  return x;
}

cpp_int value(const Large& x) { return integer(x.lane(0)); }
cpp_int residue(const cpp_int& x) { return (x % large_prime + large_prime) % large_prime; }

template <class G>
bool same(const G& x, const std::type_identity_t<G>& y) {
  return x.to_bytes() == y.to_bytes();
}

template <std::size_t N>
unsigned long bits(const Mask<N>& mask) {
  return declassify(mask).to_ulong();
}

template <class G>
G drawn(std::uint64_t seed) {
  return G::random(support::SeededRandom(seed)).value();
}

template <class Integer>
void check_integer(Integer n, const cpp_int& exact) {
  INFO(exact);
  const Large x = drawn<Large>(1);
  CHECK(value(n * x) == residue(exact * value(x)));
  CHECK(value(n + x) == residue(exact + value(x)));
  CHECK(value(x - n) == residue(value(x) - exact));
  CHECK(residue(value(x / n) * exact) == value(x));
  CHECK(bits(Large::from_integer(n) == n) == 1);
}

template <class... Integer>
void check_extremes() {
  (check_integer(std::numeric_limits<Integer>::max(), std::numeric_limits<Integer>::max()), ...);
  (check_integer(std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::min()), ...);
}

template <class L, class R>
concept Multipliable = requires(L x, R y) { x* y; };

}  // namespace

TEST_CASE("every built-in integer has its value in an expression", "[notation]") {
  check_extremes<std::int8_t, int, std::int64_t>();
  check_integer(~std::uint64_t{0}, (cpp_int(1) << 64) - 1);
  check_integer(~detail::DoubleWord{0}, (cpp_int(1) << 128) - 1);
  check_integer(detail::SignedDoubleWord{-1} << 127, -(cpp_int(1) << 127));
  enum Unscoped : std::uint8_t { seven = 7 };
  check_integer(seven, 7);
  struct {
    int field : 4 = -3;
  } packed;
  CHECK(value(packed.field * Large::one()) == large_prime - 3);
}

TEST_CASE("scalar operands take few products, and share reductions", "[notation]") {
  using Counted = Fp<Toy, Lanes<4>, FloatRadix<38>, test::Counted>;
  const Counted x = Counted::one();
  const Fp2<Counted> z(x, x);
  using test::count_operations, test::OperationCounts;
  const auto constant = test::as_constant;
  CHECK(count_operations([&] { lazy(constant(2) * x + constant(1)); }) == OperationCounts{});
  CHECK(count_operations([&] { lazy(constant(4) * x); }) == OperationCounts{});
  CHECK(count_operations([&] { lazy(constant(16) * x); }) ==
        OperationCounts{.partial_reductions = 1});
  CHECK(count_operations([&] { lazy(constant(-4095) * x); }).products == 0);
  CHECK(count_operations([&] { lazy(z * x); }) == OperationCounts{.products = 2, .reductions = 2});
  CHECK(count_operations([&] { lazy(z * x - (z + z) * x); }) ==
        OperationCounts{.products = 4, .reductions = 2});
  CHECK(count_operations([&] { lazy(constant(3) * square(x) - constant(2) * (x * x)); }) ==
        OperationCounts{.products = 2, .reductions = 1});
  CHECK(count_operations([&] { lazy(constant(3) * square(x)); }) ==
        OperationCounts{.squares = 1, .reductions = 1});
  lazy(x / constant(4));  // The first call tests the modulus.
  CHECK(count_operations([&] { lazy(x / constant(4)); }).squares == 0);

#if defined(__OPTIMIZE__) && !defined(__NO_INLINE__)
  CHECK(count_operations([&] { lazy(2 * x + 1); }) == OperationCounts{});
  CHECK(count_operations([&] { lazy(-4095 * z - 4095U); }).products == 0);
  CHECK(count_operations([&] { lazy(4096 * x); }).products == 2);
#endif
}

TEST_CASE("the work for an integer that is no constant does not depend on it", "[notation]") {
  using Counted = Fp<Toy, Lanes<4>, FloatRadix<38>, test::Counted>;
  const auto counts = [](int value) {
    const volatile int n = value;
    return test::count_operations([&] { lazy((n * Counted::one() + n) / n); });
  };
  counts(5);  // The first call tests the modulus.
  for (const int n : {0, 1, 2, -3, 100'000}) CHECK(counts(n) == counts(5));
}

TEST_CASE("division by each integer undoes the product, or gives zero", "[notation]") {
  const F x = drawn<F>(2);
  int wrong = 0;
  for (int n = -4100; n <= 4100; ++n) {
    const F expected = n % 419 == 0 ? F::zero() : x;
    wrong += !same(expected, x / test::as_constant(n) * n);
    wrong += !same(expected, x / n * test::as_constant(n));
  }
  CHECK(wrong == 0);
}

TEMPLATE_TEST_CASE("quotients and assignments mix integers, Fp and Fp2", "[notation]", F, Grouped) {
  using G = TestType;
  const G x = drawn<G>(3);
  const G y = drawn<G>(4);
  const B b = drawn<B>(5);
  const G embedded(b);
  CHECK(same(x / y, x * inverse(y)));
  CHECK(same((x + 1) / (2 * y), (x + G::one()) * inverse(y + y)));
  CHECK(same(3 / x, G::from_integer(3) * inverse(x)));
  CHECK(same(x / b, x / embedded));
  CHECK(same(b / x, embedded / x));
  CHECK(same(x / G::zero(), G::zero()));

  G z = x;
  ((((z += 3) *= -5) -= 1) /= 2) /= y;
  CHECK(same(z, (G::from_integer(-5) * x - G::from_integer(16)) * inverse(y + y)));
  z = x;
  (((z += b) *= b + 1) -= b) /= b;
  CHECK(same(z, ((x + embedded) * (embedded + 1) - embedded) / embedded));

  G first = x;
  G second = y;
  assign_together(std::tie(first, second), 3 * second, first * b);
  CHECK((same(first, y + y + y) && same(second, x * embedded)));
}

TEST_CASE("a named node with a scalar operand keeps the values that it was given", "[notation]") {
  const F first = drawn<F>(14);
  const B base = drawn<B>(15);
  F x = first;
  B b = base;
  auto doubled = 2 * x;
  const auto successor = x + 1;
  const auto scaled = b * x;
  const auto difference = b - x;
  x = F::zero();
  b = B::zero();
  CHECK(same(F(doubled * doubled), square(first + first)));
  CHECK(same(F(successor), first + F::one()));
  CHECK(same(F(scaled + scaled * b), F(base) * first));
  CHECK(same(F(difference), F(base) - first));

  // A node that refers to its operands could dangle, so it must be used where it is made.
  using namespace borrowing;
  STATIC_REQUIRE(std::is_same_v<decltype(2 * x), detail::Multiple<const F&>>);
  STATIC_REQUIRE(!Expression<decltype(2 * (x + x))&>);
  STATIC_REQUIRE(!Expression<decltype(x + 1)&>);
  STATIC_REQUIRE(!Expression<decltype(x * b)&>);
}

TEST_CASE("comparisons give each lane's own answer", "[notation]") {
  B b = drawn<B>(6);
  b.set_lane(1, B::from_integer(-3));
  F x = drawn<F>(7);
  x.set_lane(1, F::from_integer(-3));
  x.set_lane(2, F::from_integer(-3, 1));
  CHECK(bits(b == -3) == 0b0010);
  CHECK(bits(416 != b) == 0b1101);
  CHECK(bits(x == -3) == 0b0010);
  CHECK(bits(x == b) == 0b0010);
  CHECK(bits(b + 0 != x) == 0b1101);
  CHECK(bits(x == F::from_integer(-3, 1)) == 0b0100);
  CHECK(bits(2 * x == x + x) == 0b1111);
}

TEST_CASE("a refused operator is no hard error in a requirement", "[notation]") {
  STATIC_REQUIRE(Multipliable<F, B>);
  STATIC_REQUIRE(!Multipliable<F, double>);
  STATIC_REQUIRE(!Multipliable<B, Large>);
  STATIC_REQUIRE(!std::is_convertible_v<B::Mask, bool>);
  STATIC_REQUIRE(!std::is_assignable_v<F&, int>);
  STATIC_REQUIRE(!Catch::Detail::IsStreamInsertable<Large>::value);
}

TEST_CASE("exponents may be of any length", "[notation]") {
  const Large x = drawn<Large>(8);
  const auto power = [&](const cpp_int& e) -> cpp_int { return powm(value(x), e, large_prime); };
  CHECK(value(pow(x, "(p+1)/4")) == power((large_prime + 1) / 4));
  CHECK(value(pow(x, "3^500 - 0x10")) == power(pow(cpp_int(3), 500) - 16));
  CHECK(value(pow(x, "-2")) == power(large_prime - 3));
  CHECK(value(pow(x, "0")) == 1);
  CHECK(value(pow(x, (large_prime + 1) / 4)) == power((large_prime + 1) / 4));
  CHECK(value(pow(x, -large_prime * 255)) == power(large_prime - 256));
  CHECK(value(pow(x, cpp_int(0))) == 1);
  const F z = drawn<F>(9);
  CHECK(same(pow(z, "p"), conjugate(z)));
}

TEST_CASE("a random lane is its own bytes modulo p", "[notation]") {
  std::array<std::uint8_t, 48> bytes{};
  support::SeededRandom(10)(bytes);
  CHECK(value(drawn<Large>(10)) == integer(bytes) % large_prime);
  const auto ones = [](std::span<std::uint8_t> out) {
    std::ranges::fill(out, 255);
    return true;
  };
  CHECK(value(Large::random(ones).value()) == ((cpp_int(1) << 384) - 1) % large_prime);

  support::SeededRandom source(11);
  support::SeededRandom twin(11);
  std::set<B::Bytes> seen;
  for (int draw = 0; draw < 600; ++draw) {
    const F x = F::random(source).value();
    for (const B& part : {x.real(), x.imaginary()}) {
      for (const B::Bytes& lane : part.to_bytes()) {
        std::array<std::uint8_t, 24> own_bytes{};
        twin(own_bytes);
        if (integer(lane) != integer(own_bytes) % 419) FAIL(draw);
        seen.insert(lane);
      }
    }
  }
  CHECK(seen.size() == 419);
  CHECK_FALSE(same(Large::random().value(), Large::random().value()));
}

TEST_CASE("a source that fails, even late, gives no element", "[notation]") {
  for (const int successes : {0, 1}) {
    auto source = [left = successes](std::span<std::uint8_t>) mutable { return left-- > 0; };
    CHECK(F::random(source).error() == Error::random_source_failed);
  }
}

TEMPLATE_TEST_CASE("Fp2 has the lane functions of Fp", "[notation]", F, Grouped) {
  using G = TestType;
  const G x = drawn<G>(12);
  G y = drawn<G>(13);
  auto expected = y.to_bytes();
  expected[1] = x.lane(0);
  y.set_lane(1, x, 0);
  CHECK(y.to_bytes() == expected);

  std::array<std::size_t, G::lanes> order{1};
  expected.fill(x.lane(0));
  expected[0] = x.lane(1);
  CHECK(permute(x, order).to_bytes() == expected);
  CHECK(convert<F>(x).lane(1) == x.lane(1));
  CHECK(same(G::one(), 8 * G::template power_of_two<-3>()));
  CHECK(same(select(G::Mask::from_bits(0b0101), x + y, x - y), mixed_add_sub(x, y)));
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    CHECK(same(legendre(drawn<G>(seed)), pow(drawn<G>(seed), "(p^2-1)/2")));
  }
  CHECK(same(legendre(G::zero()), G::zero()));
}

TEST_CASE("Fp2 has a name", "[notation]") {
  STATIC_REQUIRE(std::is_same_v<Fp2<B, Ways<2>>, Grouped>);
  CHECK(F::name() == "Fp2<" + B::name() + ">");
  CHECK(Grouped::name() == "Fp2<" + B::name() + ", ComplexLanes<2>>");
}

TEST_CASE("a prime may be a formula", "[notation]") {
  CHECK(integer(Large::Prime::value) == large_prime);
  STATIC_REQUIRE(Large::Prime::bits == 251);
  STATIC_REQUIRE(Prime<"2^216 * 3^137 - 1">::value == P434::value);
  STATIC_REQUIRE(Prime<"-1 + 4*(3*5*7)">::value == Toy::value);
  STATIC_REQUIRE(Prime<"(2^2^3 - -0x1)">::value[0] == 257);
  STATIC_REQUIRE(Prime<"(2^127+1)/3">::bits == 126);
  STATIC_REQUIRE(Prime<"3^5000*2^300-1">::bits == 8225);
}
