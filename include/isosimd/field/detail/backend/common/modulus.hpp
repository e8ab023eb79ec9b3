/// \file
/// A prime in limbs of one width, with the constants of Montgomery's reduction.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>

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

  /// How many of the lowest limbs of p + 1 are zero. If any are, the prime is called sparse, and
  /// -1 / p = 1 modulo B. The Montgomery multiplier m of a column is then just its low limb. A
  /// reduction may also add m * (p + 1) in place of m * p, and skip the zero limbs: the two differ
  /// only in the limb that is dropped (Costello, Longa and Naehrig, 2016).
  static constexpr int zero_limbs = low_ones<P> / Width;
  /// The limbs of p + 1 above those.
  static constexpr int nonzero_limbs = P::bits / Width + 1 - zero_limbs;

  /// A reduction adds multiples of this: p + 1 if it skips the zero limbs, and otherwise p.
  template <bool Sparse>
  static constexpr auto addend = Sparse ? prime_successor<P> : prime_times<P>(1);

  /// Limb i of x, or zero if i is out of range.
  template <std::size_t N>
  static constexpr std::uint64_t limb(const Words<N>& x, int i) {
    return i < 0 ? 0 : bit_field(x, i * Width, Width);
  }
};

/// The constants of a folding reduction. Row i is B^(i - Folded) modulo p, in the form that
/// `Encoding::row_of` gives it (Ren, Suda and Suppakitpaisarn's M_i). If T has the low limbs q_i,
/// then modulo p
///
///     T / B^Folded = floor(T / B^Folded) + the sum of q_i * row i.
template <class Mod, class Encoding, int Folded, class = std::make_integer_sequence<int, Folded>>
struct FoldTable;

template <class Mod, class Encoding, int Folded, int... I>
struct FoldTable<Mod, Encoding, Folded, std::integer_sequence<int, I...>> {
  using Row = typename Encoding::Row;

  /// Each row is its own constant, to stay within the compilers' limits on constant evaluation.
  template <int Steps>
  static constexpr Row power =
      Encoding::row_of(inverse_radix_power<typename Mod::Prime, Mod::width, Steps>);

  Row row[std::size_t{Folded > 0 ? Folded : 1}]{power<Folded - I>...};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
