// A program may have its own operators for a field. They are chosen over the library's, with every
// kind of operand.
#include <isosimd/field/fp2.hpp>

#include <catch2/catch.hpp>
#include <cstdint>
#include <iterator>
#include <sstream>

using namespace isosimd;

namespace {

using B = Fp<Prime<"419">, Lanes<1>>;
using F = Fp2<B>;

struct Own {};

namespace plain {

Own operator*(std::uint64_t /*n*/, const B& /*x*/) { return {}; }
Own operator*(const B& /*x*/, double /*n*/) { return {}; }
Own operator+(B /*x*/, int /*n*/) { return {}; }
Own operator*(const F& /*x*/, const B& /*y*/) { return {}; }
Own operator/(const B& /*x*/, const B& /*y*/) { return {}; }
Own operator^(const B& /*x*/, int /*n*/) { return {}; }
Own operator*=(B& /*x*/, long /*n*/) { return {}; }
bool operator==(const B& x, const B& y) { return x.lane(0) == y.lane(0); }
std::ostream& operator<<(std::ostream& stream, const B& x) { return stream << int{x.lane(0)[0]}; }

TEST_CASE("a program's own operators are chosen", "[notation]") {
  B b = B::from_integer(3);
  F z(b, b);
  const Own results[]{2 * b,       2 * (b + b), 2 * lazy(b + b), 2 * inverse(b), (b + b) * 0.5F,
                      b + 1,       b + b + 1,   z * b,           (z + z) * -b,   b / b,
                      (b + b) / b, -b / -b,     -b ^ 2,          b *= 2};
  STATIC_REQUIRE(std::size(results) == 14);
  const bool compares = b * b == b + b + b && b * b != b + b && b == b && !(b != b);
  CHECK(compares);
  std::ostringstream stream;
  stream << b << b + b;
  CHECK(stream.str() == "36");
}

}  // namespace plain

namespace generic {

template <Field G>
Own operator*(int /*n*/, const G& /*x*/) {
  return {};
}
template <Expression E, std::integral Integer>
Own operator-(E&& /*x*/, Integer /*n*/) {
  return {};
}
template <class Base>
Own operator+(const Fp2<Base>& /*x*/, const Base& /*y*/) {
  return {};
}
template <Expression X, Expression Y>
Own operator/(X&& /*x*/, Y&& /*y*/) {
  return {};
}
template <Field G, Field H>
bool operator==(const G& x, const H& y) {
  return x.lane(0) == y.lane(0);
}

TEST_CASE("a program's own operator templates are chosen", "[notation]") {
  B b = B::from_integer(3);
  F z(b, b);
  const Own results[]{2 * b, 2 * z, b - 1, z * z - 1L, z + b, z / z, (b + b) / b};
  STATIC_REQUIRE(std::size(results) == 7);
  const bool compares = z == z && z != F(b) && b == convert<Fp<B::Prime, Lanes<2>>>(b);
  CHECK(compares);
}

}  // namespace generic
}  // namespace
