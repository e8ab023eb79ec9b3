// Parameter sets small enough for a textbook oracle, sanitizers and emulators.
#pragma once

#include <isosimd/field/prime.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace test {

/// 4 * (3 * 5 * ... * 53) * 97 * 127 * 163 * 317 - 1. The larger factors take square-root Vélu.
struct ToyPrime : isosimd::Prime<"0x860e4db19f1fe504211e7013"> {};

/// 2^69 * 3 * ... * 13 * 17 * 61 - 1: enough doublings for them to run on a normalised curve.
struct ManyTwosPrime : isosimd::Prime<"0x1db2cf5fffffffffffffffff"> {};

struct ToyCsidh {
  using Prime = ToyPrime;
  static constexpr int classic_bound = 2;
  static constexpr std::array<std::uint8_t, 19> oayt_bounds{4, 4, 4, 3, 3, 3, 3, 2, 2, 2,
                                                            2, 2, 2, 2, 0, 1, 1, 1, 1};
  static constexpr std::array<std::uint8_t, 19> dummy_free_bounds{5, 4, 4, 3, 3, 3, 3, 2, 2, 2,
                                                                  2, 2, 2, 2, 0, 1, 2, 1, 1};
};

struct ToyCtidh {
  using Prime = ToyPrime;
  static constexpr std::string_view name = "TOY";
  static constexpr std::array batch_sizes{2, 4, 5, 2, 1, 5};
  static constexpr std::array batch_bounds{3, 4, 3, 0, 1, 2};
};

}  // namespace test
