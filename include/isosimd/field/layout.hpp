/// \file
/// The template arguments that say how field elements lie in vectors.
#pragma once

#include <cstddef>
#include <isosimd/core/config.hpp>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET {

/// N elements at once, each spread over K lanes: the papers' (N x K)-way.
template <std::size_t N, std::size_t K = 1>
struct Lanes {
  static constexpr std::size_t elements = N;
  static constexpr std::size_t lanes_per_element = K;

  static std::string name() {
    return "Lanes<" + std::to_string(N) + (K == 1 ? "" : ", " + std::to_string(K)) + ">";
  }
};

/// One element at a time, for latency. The independent products that a formula marks with
/// `together` run side by side in the lanes of `Layout`.
template <class Layout>
struct SideBySide {
  static std::string name() { return "SideBySide<" + Layout::name() + ">"; }
};

/// Unsigned limbs of `Bits` bits, in 64-bit lanes.
template <int Bits>
struct Radix {
  static constexpr int bits = Bits;

  static std::string name() { return "Radix<" + std::to_string(Bits) + ">"; }
};

/// Signed limbs of `Bits` bits, in doubles.
template <int Bits>
struct FloatRadix {
  static constexpr int bits = Bits;

  static std::string name() { return "FloatRadix<" + std::to_string(Bits) + ">"; }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
