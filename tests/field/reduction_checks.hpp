/// \file
/// Checks of a Montgomery reduction on its own, against Boost.Multiprecision.
#pragma once

#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch.hpp>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace test {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

template <std::size_t N>
Integer integer_of(const std::array<std::uint64_t, N>& words) {
  Integer x;
  import_bits(x, words.data(), words.data() + N, 64, false);
  return x;
}

template <std::size_t N>
std::array<std::uint64_t, N> words_of(const Integer& x) {
  std::array<std::uint64_t, N> words{};
  export_bits(x, words.data(), 64, false);
  return words;
}

/// At least `bits` bits, with words of zeros and of ones among random ones, so that carries run.
inline Integer rough_integer(std::mt19937_64& generator, int bits) {
  Integer x = 0;
  for (; bits > 0; bits -= 64) {
    const std::uint64_t kind = generator() % 4;
    x = (x << 64) + (kind < 2 ? 0 - kind : generator());
  }
  return x;
}

/// `reduce` must give T / R modulo p, below `bound`, for every T below p * R.
inline void check_reduction(const Integer& p, int r_bits, const Integer& bound,
                            Integer (*reduce)(const Integer&)) {
  const Integer r = Integer(1) << r_bits;
  std::vector<Integer> inputs{0, 1, r - 1, r, p * r - 1, p * r - r, p * r - p, (p - 1) * (p - 1)};
  // T = v * R - Q * p comes to exactly v before the final subtraction.
  std::mt19937_64 generator(2);
  for (const Integer& v : {p - 1, p, p + 1, 2 * p - 2, r - 1, r}) {
    for (const Integer& q : {Integer(1), r - 1, r - 2, rough_integer(generator, r_bits) % r}) {
      if (const Integer t = v * r - q * p; t >= 0 && t < p * r) inputs.push_back(t);
    }
  }
  for (int i = 0; i < 100; ++i) inputs.push_back(rough_integer(generator, 2 * r_bits) % (p * r));

  for (const Integer& t : inputs) {
    const Integer result = reduce(t);
    INFO("T = " << t);
    REQUIRE(result < bound);
    REQUIRE((result * r - t) % p == 0);
  }
}

}  // namespace test
