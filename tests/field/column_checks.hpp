/// \file
/// Fills a backend's columns as far as its limits allow, which no formula of the oracle does.
#pragma once

#include <isosimd/field/field.hpp>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstddef>

namespace test {

/// Limbs as large as carried ones go in every run of `run` that is not skipped, and zero elsewhere.
/// Karatsuba's method and pairs leave the most in a column when their halves are unlike.
template <class F>
F saturated(int run, int skipped) {
  using namespace isosimd::detail;
  using K = BackendOf<F>;
  Residue<typename F::Prime> value{};
  for (int i = 0; (i + 1) * K::width < F::Prime::bits; ++i) {
    if (i / run % 2 != skipped) set_bits(value, i * K::width, low_bits_mask(K::width));
  }
  F x;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) K::write(Access::limbs(x), lane, value);
  return x;
}

/// The heaviest sum of products of `weight` times x by y is as many times their lone product.
template <class F>
void check_heaviest_sum(const F& x, const F& y, int weight) {
  using isosimd::detail::Access;
  using K = isosimd::detail::BackendOf<F>;
  const int terms = int{K::limits.products_per_reduction()} / weight;
  typename K::Element heavy{};
  for (int i = 0; i < weight; ++i) K::add(heavy, heavy, Access::limbs(x));
  typename K::Wide wide;
  K::product(wide, heavy, Access::limbs(y));
  for (int i = 1; i < terms; ++i) K::add_product(wide, heavy, Access::limbs(y));
  F sum;
  K::reduce(Access::limbs(sum), wide);
  REQUIRE(sum.to_bytes() == F(F(x * y) * F::from_integer(terms * weight)).to_bytes());
}

/// For unsigned limbs.
template <class F>
void check_full_columns() {
  using K = isosimd::detail::BackendOf<F>;
  constexpr int count = K::Mod::count;
  constexpr int heaviest =
      std::min(K::limits.operand_weight, int{K::limits.products_per_reduction()});
  const F full = saturated<F>(count, 1);
  for (const int weight : {1, heaviest}) {
    check_heaviest_sum(full, full, weight);
    for (const int run : {1, (count + 3) / 4, (count + 1) / 2}) {
      check_heaviest_sum(saturated<F>(run, 0), saturated<F>(run, 1), weight);
    }
  }
}

}  // namespace test
