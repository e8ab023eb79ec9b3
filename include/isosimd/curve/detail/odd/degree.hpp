/// \file
/// An odd prime that each lane picks in secret from a public list.
#pragma once

#include <isosimd/curve/detail/odd/small_primes.hpp>
#include <isosimd/simd/mask.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A property of the prime that each lane picked. `mask` is secret. `never` and `always` follow
/// from the public list alone, so code may branch on them, and a list of one prime needs no
/// masking.
template <std::size_t Lanes>
struct Condition {
  bool never;
  bool always;
  Mask<Lanes> mask;

  /// x becomes y in the lanes where the condition holds.
  template <class T>
  void assign(T& x, const T& y) const {
    if (always) {
      x = y;
    } else if (!never) {
      conditional_assign(mask, x, y);
    }
  }
};

template <std::size_t Lanes>
struct Degree {
  std::span<const SmallPrime> candidates;  ///< public, ascending, at most 64
  std::array<std::uint64_t, Lanes> picks;  ///< secret: one bit set, at the candidate's index

  /// The first candidate in every lane.
  static Degree first_of(std::span<const SmallPrime> candidates) {
    Degree degree{candidates, {}};
    degree.picks.fill(1);
    return degree;
  }

  /// All ones if the lane picked candidate `index`.
  [[nodiscard]] std::uint64_t picked(std::size_t lane, std::size_t index) const {
    return mask_from_bit(picks[lane] >> index & 1);
  }

  template <class Predicate>
  [[nodiscard]] Condition<Lanes> where(Predicate predicate) const {
    std::uint64_t holds = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (predicate(candidates[i])) holds |= std::uint64_t{1} << i;
    }
    return {
        holds == 0, holds == low_bits_mask(static_cast<int>(candidates.size())),
        Mask<Lanes>::from_words([&](std::size_t lane) { return ~zero_mask(picks[lane] & holds); })};
  }

  /// The largest value of measure(candidate).
  template <class Measure>
  [[nodiscard]] auto largest(Measure measure) const {
    auto result = measure(candidates.front());
    for (const SmallPrime& prime : candidates) result = std::max(result, measure(prime));
    return result;
  }

  /// The lanes whose prime has the given bit set.
  [[nodiscard]] Condition<Lanes> has_bit(int bit) const {
    return where([&](const SmallPrime& prime) { return (prime.value >> bit & 1) != 0; });
  }

  /// Entry `index` of the list without each lane's pick. That is candidate `index` if the pick
  /// comes later, and the next candidate otherwise.
  [[nodiscard]] Degree unpicked(std::size_t index) const {
    Degree other{candidates.subspan(index, 2), {}};
    const std::uint64_t up_to_index = low_bits_mask(static_cast<int>(index) + 1);
    for (std::size_t lane = 0; lane < Lanes; ++lane) {
      other.picks[lane] = choose(zero_mask(picks[lane] & up_to_index), 1, 2);
    }
    return other;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
