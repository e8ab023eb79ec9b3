/// \file
/// One secret truth value per lane.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/detail/core/constant_time.hpp>
#include <isosimd/detail/core/refusal.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// The result of a predicate, per lane. It has no conversion to bool: use it in `select` and
/// `conditional_swap`, or make it public with `declassify`.
template <std::size_t Lanes>
class Mask {
 public:
  /// False in every lane.
  constexpr Mask() = default;

  /// Lane i is word(i), which must be all ones for true or zero for false.
  template <class Word>
  static constexpr Mask from_words(Word word) {
    Mask mask;
    for (std::size_t i = 0; i < Lanes; ++i) mask.words_[i] = word(i);
    return mask;
  }

  /// Lane i is bit i of `bits`, which may be secret. Lanes beyond the 64th are false.
  static constexpr Mask from_bits(std::uint64_t bits) {
    return from_words([&](std::size_t i) { return i < 64 ? detail::mask_from_bit(bits >> i) : 0; });
  }

  /// True in every lane.
  static constexpr Mask all() { return ~Mask(); }

  /// All ones or zero, per lane. Still secret.
  [[nodiscard]] constexpr const std::array<std::uint64_t, Lanes>& words() const { return words_; }

  /// \cond
  ISOSIMD_REFUSE(
      "a Mask has a secret truth value for each lane, and is no bool: use select and & | ~, or "
      "make it public with declassify, and then ask .all() or .any()",
      operator L() const requires std::is_same_v<L, bool>);
  /// \endcond

  /// The other lanes.
  friend constexpr Mask operator~(const Mask& x) {
    return from_words([&](std::size_t i) { return ~x.words_[i]; });
  }
  /// The lanes in both.
  friend constexpr Mask operator&(const Mask& x, const Mask& y) {
    return from_words([&](std::size_t i) { return x.words_[i] & y.words_[i]; });
  }
  /// The lanes in either.
  friend constexpr Mask operator|(const Mask& x, const Mask& y) {
    return from_words([&](std::size_t i) { return x.words_[i] | y.words_[i]; });
  }
  /// The lanes in exactly one.
  friend constexpr Mask operator^(const Mask& x, const Mask& y) {
    return from_words([&](std::size_t i) { return x.words_[i] ^ y.words_[i]; });
  }

 private:
  std::array<std::uint64_t, Lanes> words_{};
};

namespace detail {

// A bitset's members for single bits shift by a variable, which at -O0 makes them functions that
// targets share, with the instructions of whichever came first. So the library uses these two.

template <std::size_t Lanes, class Predicate>
std::bitset<Lanes> lanes_where(Predicate holds) {
  if constexpr (Lanes <= 64) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < Lanes; ++i) word |= std::uint64_t{holds(i)} << i;
    return word;
  } else {
    std::bitset<Lanes> bits;
    for (std::size_t i = 0; i < Lanes; ++i) bits[i] = holds(i);
    return bits;
  }
}

template <std::size_t Lanes>
bool has_lane(const std::bitset<Lanes>& bits, std::size_t lane) {
  if constexpr (Lanes <= 64) {
    return (bits.to_ullong() >> lane & 1) != 0;
  } else {
    return bits[lane];
  }
}

}  // namespace detail

/// Makes a mask public: bit i is lane i.
template <std::size_t Lanes>
std::bitset<Lanes> declassify(Mask<Lanes> mask) {
  const auto words = declassify(mask.words());
  return detail::lanes_where<Lanes>([&](std::size_t i) { return words[i] != 0; });
}

}  // namespace isosimd::inline ISOSIMD_TARGET
