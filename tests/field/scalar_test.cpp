// The scalar backend at every block size and shape of modulus, against Boost.Multiprecision.
#include <isosimd/field/detail/backend/choice.hpp>
#include <isosimd/field/named_primes.hpp>

#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch.hpp>
#include <random>
#include <vector>

#include "reduction_checks.hpp"

using namespace isosimd;
using test::Integer;

namespace {

/// An odd modulus that fills `Count` words and ends in `Ones` ones. The backend needs no prime.
template <std::size_t Count, int Ones = 1>
struct Modulus {
  static constexpr int bits = 64 * Count;
  static constexpr auto value = [] {
    detail::Words<Count> words{};
    for (std::size_t i = 0; i < Count; ++i) words[i] = 0x9e3779b97f4a7c15 * (i + 1);
    words.back() = ~std::uint64_t{0} << 8;
    for (int i = 0; i < Ones; ++i) detail::set_bits(words, i, 1);
    return words;
  }();
};

struct Results {
  Integer sum, difference, product, square, two_products;
};

template <class K>
Results compute(const Integer& a, const Integer& b) {
  constexpr std::size_t count = K::Prime::value.size();
  const auto x = test::words_of<count>(a);
  const auto y = test::words_of<count>(b);
  std::array<typename K::Element, 5> r{x, y, x, x, x};
  K::add(r[0], r[0], y);
  K::template subtract<K::limits.reduced>(r[1], x, r[1]);
  K::multiply(r[2], r[2], y);
  K::square(r[3], r[3]);
  typename K::Wide wide;
  K::product(wide, x, y);
  K::add_product(wide, x, x);
  K::reduce(r[4], wide);
  using test::integer_of;
  return {integer_of(r[0]), integer_of(r[1]), integer_of(r[2]), integer_of(r[3]), integer_of(r[4])};
}

void check_arithmetic(const Integer& p, int r_bits,
                      Results (*run)(const Integer&, const Integer&)) {
  std::vector<Integer> values{0, 1, p - 1, p - 2, p / 2, p / 2 + 1, (Integer(1) << msb(p)) - 1};
  std::mt19937_64 generator(1);
  for (int i = 0; i < 6; ++i) values.push_back(test::rough_integer(generator, r_bits) % p);
  const Integer r_inverse = powm((p + 1) / 2, r_bits, p);
  for (const Integer& a : values) {
    for (const Integer& b : values) {
      const Results r = run(a, b);
      REQUIRE(r.sum == (a + b) % p);
      REQUIRE(r.difference == (a + p - b) % p);
      REQUIRE(r.product == a * b * r_inverse % p);
      REQUIRE(r.square == a * a * r_inverse % p);
      REQUIRE(r.two_products == a * (a + b) * r_inverse % p);
    }
  }
}

template <class P, class Reduction = WordByWordReduction>
void check_scalar() {
  using K = typename detail::BackendChoice<P, Lanes<1>, Radix<64>, Reduction>::type;
  const Integer p = test::integer_of(P::value);
  INFO("modulus " << p);
  check_arithmetic(p, K::montgomery_bits, compute<K>);
  test::check_reduction(p, K::montgomery_bits, p, [](const Integer& t) {
    auto wide = test::words_of<2 * P::value.size()>(t);
    typename K::Element result;
    K::reduce(result, wide);
    return test::integer_of(result);
  });
}

}  // namespace

TEST_CASE("the scalar backend is right at every size of block", "[field]") {
  detail::unrolled<1, 10>([]<int Count>() { check_scalar<Modulus<Count>>(); });
  check_scalar<Modulus<17>>();
  check_scalar<P2047>();
}

TEST_CASE("the scalar backend skips the zero words of p + 1", "[field]") {
  check_scalar<Modulus<2, 64>>();
  check_scalar<Modulus<11, 70>>();   // too few to skip
  check_scalar<Modulus<17, 400>>();  // too many other words for one window
  check_scalar<P434>();
  check_scalar<P751>();
}

TEST_CASE("the scalar Karatsuba reduction is right for SIKE's primes", "[field]") {
  check_scalar<P434, KaratsubaReduction>();
  check_scalar<P503, KaratsubaReduction>();
  check_scalar<P610, KaratsubaReduction>();
  check_scalar<P751, KaratsubaReduction>();
  // 2^128 divides p + 1, so no multiplier needs correcting.
  check_scalar<Prime<"0x1234567ffffffffffffffffffffffffffffffff">, KaratsubaReduction>();
  STATIC_REQUIRE_FALSE(detail::ScalarKaratsuba<P511>::fits);
}
