#include "oracle_checks.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <utility>

#include "formulas.hpp"

namespace test {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

Integer from_bytes(const Bytes& bytes) {
  Integer x;
  import_bits(x, bytes.begin(), bytes.end(), 8, false);
  return x;
}

Bytes to_bytes(const Integer& x, std::size_t size) {
  Bytes bytes;
  export_bits(x, std::back_inserter(bytes), 8, false);
  bytes.resize(size);
  return bytes;
}

/// The textbook field.
struct Exact {
  Integer value;
  const Integer* p;

  [[nodiscard]] Exact with(const Integer& x) const {
    const Integer remainder = x % *p;
    return {remainder < 0 ? remainder + *p : remainder, p};
  }
  Exact operator+(const Exact& y) const { return with(value + y.value); }
  Exact operator-(const Exact& y) const { return with(value - y.value); }
  Exact operator*(const Exact& y) const { return with(value * y.value); }
  Exact operator-() const { return with(-value); }
  void operator*=(const Exact& y) { *this = *this * y; }
  void operator-=(const Exact& y) { *this = *this - y; }
};

Exact operator+(const Exact& x, int n) { return x + x.with(n); }
Exact operator+(int n, const Exact& x) { return x + n; }
Exact operator-(const Exact& x, int n) { return x - x.with(n); }
Exact operator-(int n, const Exact& x) { return x.with(n) - x; }
Exact operator*(const Exact& x, int n) { return x * x.with(n); }
Exact operator*(int n, const Exact& x) { return x * n; }
Exact square(const Exact& x) { return x * x; }
Exact lazy(const Exact& x) { return x; }
std::array<Exact, 2> add_sub(const Exact& x, const Exact& y) { return {x + y, x - y}; }
auto together(const auto&... x) { return std::array{x...}; }
Exact pow(const Exact& x, const Integer& exponent) { return x.with(powm(x.value, exponent, *x.p)); }
Exact inverse(const Exact& x) { return pow(x, *x.p - 2); }
Exact legendre(const Exact& x) { return pow(x, *x.p / 2); }
bool is_square(const Exact& x) { return legendre(x).value <= 1; }
bool equal(const Exact& x, const Exact& y) { return x.value == y.value; }
bool operator==(const Exact& x, const Exact& y) { return equal(x, y); }
bool operator==(const Exact& x, int n) { return equal(x, 0 * x + n); }
Exact operator/(const Exact& x, const Exact& y) { return x * inverse(y); }
Exact operator/(const Exact& x, int n) { return x / (0 * x + n); }
Exact select(bool condition, const Exact& x, const Exact& y) { return condition ? x : y; }

/// A root is checked by its square, so the oracle need not find it.
struct RootOf {
  Exact x;
};
RootOf sqrt(const Exact& x) { return {x}; }
Exact square(const RootOf& root) { return root.x; }

using Values = std::array<Integer, 4>;

class Checker {
 public:
  explicit Checker(const Subject& field) : field_(field), p_(from_bytes(field.prime)) {}

  [[nodiscard]] const Integer& p() const { return p_; }

  /// Runs the cases, a lane each.
  void check(const std::vector<Values>& cases, bool with_functions) const {
    for (std::size_t first = 0; first < cases.size(); first += field_.lanes) {
      std::vector<Values> lanes;
      std::array<Operand, 4> operands;
      for (std::size_t lane = 0; lane < field_.lanes; ++lane) {
        lanes.push_back(cases[(first + lane) % cases.size()]);
        for (std::size_t i = 0; i < 4; ++i) operands[i].lanes.push_back(encoded(lanes.back()[i]));
      }
      const auto results = field_.run(operands, with_functions);
      for (std::size_t lane = 0; lane < field_.lanes && first + lane < cases.size(); ++lane) {
        compare(results, lane, lanes[lane], with_functions);
      }
    }
  }

  /// Runs one case in which the limbs hold the given signed integers.
  void check_limbs(const Values& held) const {
    const Integer r_inverse = powm((p_ + 1) / 2, field_.montgomery_bits, p_);
    std::array<Operand, 4> operands;
    Values values;
    for (std::size_t i = 0; i < 4; ++i) {
      operands[i].negative = held[i] < 0;
      Integer rest = abs(held[i]);
      for (; rest >= p_; rest -= p_ - 1) operands[i].pieces.push_back(encoded(p_ - 1));
      operands[i].pieces.push_back(encoded(rest));
      values[i] = Exact{0, &p_}.with(held[i] * r_inverse).value;
    }
    compare(field_.run(operands, false), field_.lanes - 1, values, false);
  }

 private:
  [[nodiscard]] Bytes encoded(const Integer& x) const { return to_bytes(x, field_.prime.size()); }

  void compare(const std::vector<LaneBytes>& results, std::size_t lane, const Values& values,
               bool with_functions) const {
    const Exact a{values[0], &p_};
    const Exact b{values[1], &p_};
    const Exact c{values[2], &p_};
    const Exact d{values[3], &p_};
    std::size_t index = 0;
    std::string wrong;
    const auto emit = [&](const char* name, const Exact& expected) {
      if (from_bytes(results.at(index++)[lane]) != expected.value)
        wrong += std::string(name) + "; ";
    };
    arithmetic_formulas(a, b, c, d, emit);
    if (field_.with_notation) integer_formulas(a, c, std::identity{}, emit);
    if (field_.with_notation && with_functions) quotient_formulas(a, b, std::identity{}, emit);
    if (with_functions) function_formulas(a, b, emit);
    emit("dot", a * c * a.with((dot_length + 1) / 2) + b * d * a.with(dot_length / 2));
    if (!wrong.empty()) FAIL(wrong << "lane " << lane << ", a " << a.value << ", b " << b.value);
    REQUIRE(index == results.size());
  }

  const Subject& field_;
  Integer p_;
};

/// The largest integers within the field's bound whose lower limbs are all as large as they go.
std::vector<Integer> worst_cases(const Subject& field, const Integer& p) {
  const Integer largest = p * field.sixteenths_of_prime / 16 - 1;
  const Integer radix = Integer(1) << field.limb_width;
  const Integer limb = (field.signed_limbs ? radix / 2 : radix) - 1;
  Integer saturated = 0;
  Integer place = 1;
  for (; place * radix <= largest; place *= radix) saturated += limb * place;
  saturated += (largest - saturated) / place * place;
  if (field.signed_limbs) return {saturated, -saturated, largest};
  return {saturated, 0, largest};
}

void check_cases(const Subject& field, bool thorough) {
  const Checker checker(field);
  const Integer& p = checker.p();

  const auto worst = worst_cases(field, p);
  for (const Integer& x : worst) {
    for (const Integer& y : worst) {
      checker.check_limbs({x, x, y, y});
      checker.check_limbs({x, y, x, y});
    }
  }

  const std::vector<Integer> edges{0, 1, p - 1, p / 2, (Integer(1) << msb(p)) - 1};
  std::vector<Values> cases;
  for (const Integer& x : edges) {
    for (const Integer& y : edges) cases.push_back({x, y, y, x});
  }
  checker.check(cases, false);

  std::mt19937_64 generator(field.prime.size());
  const auto random = [&] {
    Integer x = 0;
    for (std::size_t i = 0; i < field.prime.size() / 8 + 2; ++i) x = (x << 64) + generator();
    return x % p;
  };
  cases.resize(thorough ? 24 : 8);
  for (Values& values : cases) values = {random(), random(), random(), random()};
  checker.check(cases, false);

  if (!thorough) return;

  // The oracle's powers are slow, so the functions get fewer cases.
  cases.resize(4);
  cases[0][0] = 0;
  cases[1][0] = cases[1][1];
  checker.check(cases, true);
}

}  // namespace

void check_field(const Subject& field) { check_cases(field, true); }

void check_layout(const Subject& field) {
#ifdef ISOSIMD_TEST_BRIEF
  check_cases(field, false);
#else
  check_field(field);
#endif
}

void check_field_exhaustively(const Subject& field) {
  const Checker checker(field);
  std::vector<Values> cases;
  for (Integer a = 0; a < checker.p(); ++a) {
    for (Integer b = 0; b < checker.p(); ++b) {
      cases.push_back({a, b, (a * 7 + b) % checker.p(), (a + b * b) % checker.p()});
    }
  }
  checker.check(cases, true);
}

}  // namespace test
