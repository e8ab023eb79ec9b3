/// \file
/// Samples the secret key that highctidh would from the same bytes. See docs/guides/formats.md.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/protocol/detail/nike/ctidh_key_space.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Samples a batch of w primes with bound m by the method of stars and bars. It sorts w + m random
/// words, of which w are marks (the bars) and m are units (the stars), and then draws the signs.
/// Only whether an attempt is rejected becomes public, and that says nothing about the one that is
/// kept.
template <class Space>
class HighctidhSampler {
 public:
  /// Returns false if the source fails, or if too many attempts are rejected.
  template <RandomSource Source>
  bool sample(std::span<std::uint8_t, Space::size> exponents, Source& source) {
    for (std::size_t index = 0; index < Space::batches.size(); ++index) {
      const PrimeBatch& batch = Space::batches[index];
      const auto part = exponents.subspan(batch.first, batch.size);
      for (std::uint64_t attempt = 0;; ++attempt) {
        if (attempt == most_attempts[index] || !source(request(batch.size + batch.bound)))
          return false;
        if (!read_magnitudes(part, batch.bound)) continue;
        if (!source(request((batch.size + 31) / 32))) return false;
        if (read_signs(part, batch.bound)) break;
      }
    }
    return true;
  }

 private:
  /// The limit on the attempts for each batch, which detects a broken source. An attempt has C(w +
  /// m, m) * 2^min(w, m) equally likely outcomes, and one is accepted for each key. The limit is
  /// 4096 times the mean number of attempts, which a good source reaches with probability e^-4096.
  static constexpr auto most_attempts = [] {
    std::array<std::uint64_t, Space::batches.size()> limits{};
    for (std::size_t index = 0; const auto& [first, w, m] : Space::batches) {
      double attempts = 4096 / static_cast<double>(Space::vectors[w][m]);
      for (std::size_t i = 1; i <= std::min(w, m); ++i)
        attempts *= 2 * static_cast<double>(w + m + 1 - i) / static_cast<double>(i);
      limits[index++] = static_cast<std::uint64_t>(attempts);
    }
    return limits;
  }();

  static constexpr std::size_t most_words = [] {
    std::size_t most = 0;
    for (const PrimeBatch& batch : Space::batches) most = std::max(most, batch.size + batch.bound);
    return most;
  }();

  std::span<std::uint8_t> request(std::size_t words) { return {bytes_.data(), 4 * words}; }

  [[nodiscard]] std::uint64_t word(std::size_t index) const {
    return words_from_bytes<1>(std::span(bytes_).subspan(4 * index, 4))[0];
  }

  /// Sets each exponent to the number of units between the previous mark and its own. Like
  /// highctidh, it rejects the attempt if two of the lowest w words are equal.
  bool read_magnitudes(std::span<std::uint8_t> exponents, std::size_t bound) {
    const std::size_t marks = exponents.size();
    std::uint64_t sorted[most_words];
    for (std::size_t i = 0; i < marks + bound; ++i) {
      // Bit 0 is the mark. With its top bit flipped, a signed word sorts as an unsigned one.
      std::uint64_t carried = ((word(i) ^ 0x8000'0000) & ~std::uint64_t{1}) | (i < marks ? 1 : 0);
      for (std::size_t j = 0; j < i; ++j) {
        const std::uint64_t exchange = (sorted[j] ^ carried) & less_mask(carried, sorted[j]);
        sorted[j] ^= exchange;
        carried ^= exchange;
      }
      sorted[i] = carried;
    }

    std::uint64_t tie = 0;
    for (std::size_t i = 1; i < marks; ++i) tie |= equal_mask(sorted[i - 1] >> 1, sorted[i] >> 1);
    for (std::size_t prime = 0; prime < marks; ++prime) {
      std::uint64_t units = 0;
      for (std::size_t i = 0, marks_before = 0; i < marks + bound; ++i) {
        units += equal_mask(marks_before, prime) & ~sorted[i] & 1;
        marks_before += sorted[i] & 1;
      }
      exponents[prime] = static_cast<std::uint8_t>(units);
    }
    return declassify(tie) == 0;
  }

  /// Applies the signs. It rejects a zero with a negative sign, since keys with zeros would be too
  /// likely otherwise. The first w - m zeros are exempt, because every key has that many.
  bool read_signs(std::span<std::uint8_t> exponents, std::size_t bound) {
    const std::size_t exempt = exponents.size() - std::min(exponents.size(), bound);
    std::uint64_t zeros = 0;
    std::uint64_t negative_zero = 0;
    for (std::size_t i = 0; i < exponents.size(); ++i) {
      const std::uint64_t negative = mask_from_bit(word(i / 32) >> (i % 32));
      const std::uint64_t is_zero = zero_mask(exponents[i]);
      negative_zero |= negative & is_zero & ~less_mask(zeros, exempt);
      zeros += is_zero & 1;
      exponents[i] = static_cast<std::uint8_t>((exponents[i] ^ negative) - negative);
    }
    return declassify(negative_zero) == 0;
  }

  SecretBytes<4 * most_words> bytes_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
