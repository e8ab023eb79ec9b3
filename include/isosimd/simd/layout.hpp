/// \file
/// The template arguments that say how field elements lie in vectors.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET {

/// N elements at once, each spread over K lanes: what the papers call (N x K)-way.
template <std::size_t N, std::size_t K = 1>
struct Lanes {
  static constexpr std::size_t elements = N;           ///< The elements in a value.
  static constexpr std::size_t lanes_per_element = K;  ///< The lanes of one element.

  /// The type's name, as a program writes it.
  static std::string name() {
    return "Lanes<" + std::to_string(N) + (K == 1 ? "" : ", " + std::to_string(K)) + ">";
  }
};

/// One element at a time, for latency. The independent products that a formula marks with
/// `together` run side by side in the lanes of `Layout`.
template <class Layout>
struct SideBySide {
  /// The type's name, as a program writes it.
  static std::string name() { return "SideBySide<" + Layout::name() + ">"; }
};

/// Unsigned limbs of `Bits` bits, in 64-bit lanes.
template <int Bits>
struct Radix {
  /// The width of a limb.
  static constexpr int bits = Bits;

  /// The type's name, as a program writes it.
  static std::string name() { return "Radix<" + std::to_string(Bits) + ">"; }
};

/// Signed limbs of `Bits` bits, in doubles.
template <int Bits>
struct FloatRadix {
  /// The width of a limb.
  static constexpr int bits = Bits;

  /// The type's name, as a program writes it.
  static std::string name() { return "FloatRadix<" + std::to_string(Bits) + ">"; }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
