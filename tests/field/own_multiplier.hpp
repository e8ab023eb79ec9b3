/// \file
/// All that a new multiplier takes. This one has 16 x 16-bit factors, as `vpmaddwd` has.
#pragma once

#include <isosimd/field/detail/backend/choice.hpp>

#include "schoolbook.hpp"

namespace test {

template <int Lanes>
struct Int16Multiplier {
  using V = isosimd::detail::IntegerVector<Lanes>;
  static constexpr int width = 14;
  static constexpr int factor_bits = 16;
  static constexpr int column_products = 1 << 20;
  static constexpr int spill = 0;
  static constexpr bool splits_at_radix = false;

  static V low_product(V x, V y) {
    const V half_word = V::splat(0xffff);
    return multiply_narrow(x & half_word, y & half_word);
  }
  static V carry_of(V column) { return column >> width; }

  struct Column {
    V low;

    void clear() { low = V::splat(0); }
    V& spilled() { return low; }
    V& settled() { return low; }
    [[nodiscard]] V total() const { return low; }
    void add_product(const V& x, const auto& y, Column& /*next*/) {
      low = low + low_product(x, isosimd::detail::as_vector<V>(y));
    }
  };
};

}  // namespace test
