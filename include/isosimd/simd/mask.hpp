/// \file
/// One secret truth value per lane.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/detail/constant_time.hpp>
#include <isosimd/core/detail/integer/count.hpp>
#include <isosimd/core/detail/refusal.hpp>
#include <isosimd/simd/detail/lane_set.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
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
  static constexpr Mask from_bits(detail::Count bits) {
    return from_words([&](std::size_t i) { return i < 64 ? detail::mask_from_bit(bits >> i) : 0; });
  }

  /// True in every lane.
  static constexpr Mask all() { return ~Mask(); }

  /// One word for each lane: all ones for true, and zero for false. The words are still secret.
  [[nodiscard]] constexpr const std::array<std::uint64_t, Lanes>& words() const { return words_; }

  /// \cond
  ISOSIMD_REFUSE(
      "a Mask has a secret truth value for each lane, and is no bool: use select and & | ~, or "
      "make it public with declassify, and then ask .all() or .any()",
      operator L() const requires std::is_same_v<L, bool>);
  /// \endcond

  /// True where x is false.
  friend constexpr Mask operator~(const Mask& x) {
    return from_words([&](std::size_t i) { return ~x.words_[i]; });
  }
  /// True where both are true.
  friend constexpr Mask operator&(const Mask& x, const Mask& y) {
    return from_words([&](std::size_t i) { return x.words_[i] & y.words_[i]; });
  }
  /// True where either is true.
  friend constexpr Mask operator|(const Mask& x, const Mask& y) {
    return from_words([&](std::size_t i) { return x.words_[i] | y.words_[i]; });
  }
  /// True where exactly one is true.
  friend constexpr Mask operator^(const Mask& x, const Mask& y) {
    return from_words([&](std::size_t i) { return x.words_[i] ^ y.words_[i]; });
  }

 private:
  std::array<std::uint64_t, Lanes> words_{};
};

/// \cond
ISOSIMD_REFUSE("a Mask is secret, and does not print: make it public with declassify",
               detail::Refused operator<<(
                   std::ostream&, const R&) requires std::is_same_v<R, Mask<sizeof(R) / 8>>);
/// \endcond

/// Makes a mask public: bit i is lane i.
template <std::size_t Lanes>
std::bitset<Lanes> declassify(Mask<Lanes> mask) {
  const auto words = declassify(mask.words());
  return detail::lanes_where<Lanes>([&](std::size_t i) { return words[i] != 0; });
}

}  // namespace isosimd::inline ISOSIMD_TARGET
