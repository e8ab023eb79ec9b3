/// \file
/// A prime in limbs of one width: what the three parts of a kernel share.
#pragma once

#include <isosimd/detail/integer/residue.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The prime P in `Count` limbs of `Width` bits. B is the radix 2^Width, and R is B^Count.
template <class P, int Width, int Count>
struct Modulus {
  using Prime = P;
  static constexpr int width = Width;
  static constexpr int count = Count;
  static constexpr int montgomery_bits = Width * Count;
  static constexpr std::uint64_t limb_mask = low_bits_mask(Width);

  /// -1 / p modulo 2^64, and so modulo B.
  static constexpr std::uint64_t minus_inverse = minus_prime_inverse<P>;

  /// The zero limbs that end p + 1. With any, -1 / p is 1 modulo B, so a column is cleared by its
  /// own low limb m; and m * (p + 1) differs from m * p only in that limb, which is dropped
  /// (Costello, Longa and Naehrig, 2016). A reduction that uses this is called shaped.
  static constexpr int zero_limbs = low_ones<P> / Width;
  /// The other limbs of p + 1.
  static constexpr int nonzero_limbs = P::bits / Width + 1 - zero_limbs;

  /// What a reduction adds multiples of.
  template <bool Shaped>
  static constexpr auto addend = Shaped ? prime_successor<P> : prime_times<P>(1);

  /// Limb i of a constant, which is zero beyond both of its ends.
  template <std::size_t N>
  static constexpr std::uint64_t limb(const Words<N>& x, int i) {
    return i < 0 ? 0 : bit_field(x, i * Width, Width);
  }
};

/// The constants that fold the `Folded` lowest limbs into the others: row i is B^(i - Folded)
/// modulo p (Ren, Suda and Suppakitpaisarn's M_i), in the form that `Encoding::row_of` gives it.
template <class Mod, class Encoding, int Folded, class = std::make_integer_sequence<int, Folded>>
struct FoldTable;

template <class Mod, class Encoding, int Folded, int... I>
struct FoldTable<Mod, Encoding, Folded, std::integer_sequence<int, I...>> {
  using Row = typename Encoding::Row;

  /// A variable each, so that none meets the compilers' step limits.
  template <int Steps>
  static constexpr Row power =
      Encoding::row_of(inverse_radix_power<typename Mod::Prime, Mod::width, Steps>);

  Row row[std::size_t{Folded > 0 ? Folded : 1}]{power<Folded - I>...};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
