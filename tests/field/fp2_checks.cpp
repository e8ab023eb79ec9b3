#include "fp2_checks.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch.hpp>
#include <functional>
#include <random>
#include <string>

namespace test {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

Integer from_bytes(std::span<const std::uint8_t> bytes) {
  Integer x;
  import_bits(x, bytes.begin(), bytes.end(), 8, false);
  return x;
}

/// The textbook Fp2.
struct Exact {
  Integer re;
  Integer im;
  const Integer* p;

  [[nodiscard]] Exact with(const Integer& x, const Integer& y) const {
    return {(x % *p + *p) % *p, (y % *p + *p) % *p, p};
  }
  [[nodiscard]] Integer norm() const { return (re * re + im * im) % *p; }
  Exact operator+(const Exact& y) const { return with(re + y.re, im + y.im); }
  Exact operator-(const Exact& y) const { return with(re - y.re, im - y.im); }
  Exact operator*(const Exact& y) const {
    return with(re * y.re - im * y.im, re * y.im + im * y.re);
  }
  void operator*=(const Exact& y) { *this = *this * y; }
  void operator-=(const Exact& y) { *this = *this - y; }
};

Exact operator+(const Exact& x, int n) { return x.with(x.re + n, x.im); }
Exact operator+(int n, const Exact& x) { return x + n; }
Exact operator-(const Exact& x, int n) { return x.with(x.re - n, x.im); }
Exact operator-(int n, const Exact& x) { return x.with(n - x.re, -x.im); }
Exact operator*(const Exact& x, int n) { return x.with(x.re * n, x.im * n); }
Exact operator*(int n, const Exact& x) { return x * n; }
Exact square(const Exact& x) { return x * x; }
Exact lazy(const Exact& x) { return x; }
auto together(const auto&... x) { return std::array{x...}; }
Exact conjugate(const Exact& x) { return x.with(x.re, -x.im); }
Exact inverse(const Exact& x) { return conjugate(x) * x.with(powm(x.norm(), *x.p - 2, *x.p), 0); }
bool is_square(const Exact& x) { return powm(x.norm(), *x.p / 2, *x.p) <= 1; }
bool equal(const Exact& x, const Exact& y) { return x.re == y.re && x.im == y.im; }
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

/// Runs the formulas, and checks every lane. Operands given as limbs are read back from the field.
void check(const ComplexSubject& field, const std::array<Operand, 4>& operands,
           bool with_functions) {
  const Integer p = from_bytes(field.prime);
  const auto results = field.run(operands, with_functions);
  for (std::size_t lane = 0; lane < field.lanes; ++lane) {
    const auto result = [&](std::size_t index) {
      const std::span<const std::uint8_t> bytes = results.at(index).at(lane);
      return Exact{from_bytes(bytes.first(bytes.size() / 2)),
                   from_bytes(bytes.last(bytes.size() / 2)), &p};
    };
    const auto operand = [&](std::size_t index) {
      if (operands[0].lanes.empty()) return result(index);
      return Exact{from_bytes(operands[2 * index].lanes[lane]),
                   from_bytes(operands[2 * index + 1].lanes[lane]), &p};
    };
    const Exact a = operand(0);
    const Exact b = operand(1);
    std::size_t index = 0;
    std::string wrong;
    const auto emit = [&](const char* name, const Exact& expected) {
      if (!equal(result(index++), expected)) wrong += std::string(name) + "; ";
    };
    emit("a", a);
    emit("b", b);
    complex_formulas(a, b, emit);
    if (field.with_notation)
      mixed_formulas(a, b, b.with(b.im, 0), std::identity{}, with_functions, emit);
    if (with_functions) complex_function_formulas(a, b, emit);
    if (!wrong.empty()) FAIL(wrong << "lane " << lane << ", a " << a.re << " + " << a.im << "i");
    REQUIRE(index == results.size());
  }
}

}  // namespace

void check_complex_field(const ComplexSubject& field) {
  const Integer p = from_bytes(field.prime);
  const auto encoded = [&](const Integer& x) {
    Bytes bytes;
    export_bits(x, std::back_inserter(bytes), 8, false);
    bytes.resize(field.prime.size());
    return bytes;
  };

  // Each part is zero, or the largest value within the bound whose lower limbs are all ones.
  const Integer largest = p * field.sixteenths_of_prime / 16;
  const unsigned lower_bits = static_cast<unsigned>((static_cast<int>(msb(largest)) - 1) /
                                                    field.limb_width * field.limb_width);
  for (unsigned saturated = 1; saturated < 16; ++saturated) {
    std::array<Operand, 4> operands;
    for (std::size_t i = 0; i < 4; ++i) {
      Integer rest =
          (saturated >> i & 1) == 0 ? Integer(0) : (largest >> lower_bits << lower_bits) - 1;
      for (; rest >= p; rest -= p - 1) operands[i].pieces.push_back(encoded(p - 1));
      operands[i].pieces.push_back(encoded(rest));
    }
    check(field, operands, false);
  }

  // Half of the parts are edge values.
  std::mt19937_64 random(1);
  const auto some_part = [&] {
    const std::array<Integer, 4> edges{0, 0, 1, p - 1};
    if (random() % 2 == 0) return edges[random() % edges.size()];
    Integer x = 0;
    while (x < p * 256) x = (x << 64) + random();
    return x % p;
  };
#ifdef ISOSIMD_TEST_BRIEF
  constexpr std::size_t cases = 8;
#else
  constexpr std::size_t cases = 96;
#endif
  for (std::size_t done = 0; done < cases; done += field.lanes) {
    std::array<Operand, 4> operands;
    for (Operand& operand : operands) {
      while (operand.lanes.size() < field.base_lanes) operand.lanes.push_back(encoded(some_part()));
    }
    check(field, operands, true);
  }
}

}  // namespace test
