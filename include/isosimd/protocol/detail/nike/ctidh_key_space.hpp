/// \file
/// The key spaces of CTIDH: in each prime batch, a bound on the L1 norm of the exponents.
#pragma once

#include <isosimd/curve/detail/odd/degree.hpp>
#include <isosimd/protocol/detail/nike/base_curve.hpp>
#include <isosimd/protocol/detail/nike/exponents.hpp>
#include <isosimd/protocol/detail/nike/sampling.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `size` consecutive primes from `first` on, which share `bound` isogenies.
struct PrimeBatch {
  std::size_t first;
  std::size_t size;
  std::size_t bound;
};

inline constexpr std::size_t longest_batch = 64;
inline constexpr std::size_t largest_batch_bound = 127;
inline constexpr std::uint64_t too_many_vectors = std::uint64_t{1} << 62;

/// Entry [n][m] counts the vectors of n integers whose absolute values sum to at most m: the
/// Delannoy numbers, here capped at `too_many_vectors`.
template <std::size_t Longest, std::size_t Largest>
constexpr auto vector_counts() {
  std::array<std::array<std::uint64_t, Largest + 1>, Longest + 1> table{};
  for (std::size_t n = 0; n <= Longest; ++n) {
    for (std::size_t m = 0; m <= Largest; ++m) {
      table[n][m] =
          n == 0 || m == 0
              ? 1
              : std::min(table[n - 1][m] + table[n][m - 1] + table[n - 1][m - 1], too_many_vectors);
    }
  }
  return table;
}

template <class Parameters>
struct CtidhKeySpace {
  using Prime = typename Parameters::Prime;
  static constexpr int base_coefficient = base_coefficient_of<Parameters>;
  static constexpr std::size_t size = SmallPrimes<Prime>::count;
  static constexpr bool fits_nibbles = false;

  static_assert(Parameters::batch_sizes.size() == Parameters::batch_bounds.size(),
                "each batch needs one size and one bound");

  static_assert(std::ranges::min(Parameters::batch_sizes) >= 1 &&
                    std::ranges::max(Parameters::batch_sizes) <= int{longest_batch},
                "a batch has from 1 to 64 primes");
  static_assert(std::ranges::min(Parameters::batch_bounds) >= 0 &&
                    std::ranges::max(Parameters::batch_bounds) <= int{largest_batch_bound},
                "a batch's bound is from 0 to 127");

  static constexpr auto batches = [] {
    std::array<PrimeBatch, Parameters::batch_sizes.size()> list{};
    for (std::size_t i = 0, first = 0; i < list.size(); first += list[i++].size) {
      list[i] = {first, static_cast<std::size_t>(Parameters::batch_sizes[i]),
                 static_cast<std::size_t>(Parameters::batch_bounds[i])};
    }
    return list;
  }();

  static_assert(batches.back().first + batches.back().size == size,
                "the batch sizes must add up to the number of odd primes of p + 1");

  /// The index of the largest prime that is in a batch whose bound is not zero.
  static constexpr std::size_t last_used_prime = [] {
    std::size_t last = 0;
    for (const PrimeBatch& batch : batches)
      last = batch.bound > 0 ? batch.first + batch.size - 1 : last;
    return last;
  }();

  static constexpr std::string_view label = "isosimd CTIDH key";
  static constexpr auto description = [] {
    std::array<std::uint8_t, 2 * batches.size()> bytes{};
    for (std::size_t i = 0; i < batches.size(); ++i) {
      bytes[2 * i] = static_cast<std::uint8_t>(batches[i].size);
      bytes[2 * i + 1] = static_cast<std::uint8_t>(batches[i].bound);
    }
    return bytes;
  }();

  /// A mask that is all ones if the exponents are a key of this space.
  static std::uint64_t contains(std::span<const std::uint8_t, size> exponents) {
    std::uint64_t faults = 0;
    for (const PrimeBatch& batch : batches) {
      std::uint64_t sum = 0;
      for (const std::uint8_t exponent : exponents.subspan(batch.first, batch.size))
        sum += exponent_size(exponent);
      faults |= less_mask(batch.bound, sum);
    }
    return ~faults;
  }

  /// For each prime batch, draws a uniform index into the list of its valid vectors, and unranks
  /// it.
  static void sample(std::span<std::uint8_t, size> exponents,
                     std::span<const std::uint8_t, 32> seed) {
    KeyStream stream = KeyStream::of<CtidhKeySpace>(seed);
    for (const PrimeBatch& batch : batches) {
      unrank(exponents.subspan(batch.first, batch.size), batch.bound,
             stream.below(vectors[batch.size][batch.bound]));
    }
  }

  /// Writes vector number `rank`, in constant time. The vectors are in lexicographic order, with
  /// the exponents ordered 0, 1, -1, 2, -2 and so on.
  static void unrank(std::span<std::uint8_t> exponents, std::size_t bound, std::uint64_t rank) {
    std::uint64_t budget = bound;
    for (std::size_t i = 0; i < exponents.size(); ++i) {
      const auto& completions = vectors[exponents.size() - 1 - i];
      std::uint64_t position = 0;  // Of the exponent in the order above.
      std::uint64_t searching = ~std::uint64_t{0};
      for (std::size_t tried = 0; tried < 2 * bound; ++tried) {
        std::uint64_t count = 0;
        for (std::size_t left = 0; left <= bound; ++left)
          count |= completions[left] & equal_mask(left + (tried + 1) / 2, budget);
        searching &= ~less_mask(rank, count);
        rank -= count & searching;
        position += searching & 1;
      }
      const std::uint64_t magnitude = (position + 1) / 2;
      exponents[i] =
          static_cast<std::uint8_t>(choose(mask_from_bit(position & 1), magnitude, 0 - magnitude));
      budget -= magnitude;
    }
  }

  static constexpr auto vectors =
      vector_counts<static_cast<std::size_t>(std::ranges::max(Parameters::batch_sizes)),
                    static_cast<std::size_t>(std::ranges::max(Parameters::batch_bounds))>();
  static_assert(std::ranges::all_of(batches,
                                    [](PrimeBatch batch) {
                                      return vectors[batch.size][batch.bound] < too_many_vectors;
                                    }),
                "a batch must have fewer than 2^62 keys");
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
