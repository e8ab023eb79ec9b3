#include "textbook_csidh.hpp"

#include <boost/integer/mod_inverse.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstdlib>
#include <optional>

namespace test {
namespace {

using Integer = boost::multiprecision::int512_t;

struct Affine {
  Integer x;
  Integer y;
};
using Point = std::optional<Affine>;

/// y^2 = x^3 + a x^2 + x over the integers modulo p.
struct Curve {
  Integer p;
  Integer a;

  [[nodiscard]] Integer reduced(const Integer& x) const { return (x % p + p) % p; }
  [[nodiscard]] Integer inverse(const Integer& x) const {
    return boost::integer::mod_inverse(reduced(x), p);
  }

  [[nodiscard]] Point sum(const Point& s, const Point& t) const {
    if (!s || !t) return s ? s : t;
    if (s->x == t->x && reduced(s->y + t->y) == 0) return std::nullopt;
    const Integer slope =
        reduced(s->x == t->x ? (3 * s->x * s->x + 2 * a * s->x + 1) * inverse(2 * s->y)
                             : (t->y - s->y) * inverse(t->x - s->x));
    const Integer x = reduced(slope * slope - a - s->x - t->x);
    return Affine{x, reduced(slope * (s->x - x) - s->y)};
  }

  [[nodiscard]] Point multiple(Point point, Integer scalar) const {
    Point total;
    for (; scalar != 0; scalar >>= 1, point = sum(point, point)) {
      if (scalar % 2 == 1) total = sum(total, point);
    }
    return total;
  }

  [[nodiscard]] Point point_of_order(int l) const {
    for (Integer x = 2;; ++x) {
      const Integer square = reduced(((x + a) * x + 1) * x);
      const Integer y = powm(square, (p + 1) / 4, p);
      if (reduced(y * y) != square) continue;
      if (Point point = multiple(Affine{x, y}, (p + 1) / l)) return point;
    }
  }

  /// Renes, "Computing isogenies between Montgomery curves using the action of (0, 0)", 2018.
  void step(int l) {
    const Point generator = point_of_order(l);
    Integer product = 1;
    Integer total = 0;
    Point point = generator;
    for (int i = 0; i < l / 2; ++i, point = sum(point, generator)) {
      product = reduced(product * point->x);
      total += point->x - inverse(point->x);
    }
    a = reduced(product * product * reduced(a - 6 * total));
  }
};

}  // namespace

std::vector<std::uint8_t> textbook_action(std::span<const std::uint64_t> prime,
                                          std::span<const std::uint8_t> coefficient,
                                          std::span<const std::uint8_t> exponents) {
  Curve curve;
  import_bits(curve.p, prime.begin(), prime.end(), 64, false);
  import_bits(curve.a, coefficient.begin(), coefficient.end(), 8, false);

  Integer unused = curve.p + 1;
  int l = 1;
  for (const std::uint8_t byte : exponents) {
    while (l == 1 || unused % l != 0) l += 2;
    unused /= l;
    // A step against the direction is a step on the twist, whose coefficient is -a.
    const int exponent = byte < 128 ? byte : byte - 256;
    if (exponent < 0) curve.a = curve.reduced(-curve.a);
    for (int i = 0; i < std::abs(exponent); ++i) curve.step(l);
    if (exponent < 0) curve.a = curve.reduced(-curve.a);
  }

  std::vector<std::uint8_t> bytes;
  export_bits(curve.a, std::back_inserter(bytes), 8, false);
  bytes.resize(coefficient.size());
  return bytes;
}

}  // namespace test
