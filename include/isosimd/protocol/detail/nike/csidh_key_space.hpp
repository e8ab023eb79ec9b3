/// \file
/// The key spaces of CSIDH: a bound on each exponent.
#pragma once

#include <isosimd/curve/detail/odd/small_primes.hpp>
#include <isosimd/protocol/csidh/parameters.hpp>
#include <isosimd/protocol/detail/nike/base_curve.hpp>
#include <isosimd/protocol/detail/nike/exponents.hpp>
#include <isosimd/protocol/detail/nike/sampling.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class Parameters, class Style>
struct CsidhKeySpace {
  static_assert(std::same_as<Style, Oayt> || std::same_as<Style, DummyFree> ||
                    std::same_as<Style, Classic>,
                "the style must be Oayt, DummyFree or Classic");

  using Prime = typename Parameters::Prime;
  static constexpr int base_coefficient = base_coefficient_of<Parameters>;
  static constexpr std::size_t size = SmallPrimes<Prime>::count;
  static constexpr bool dummy_free = std::same_as<Style, DummyFree>;

  static constexpr auto bounds = [] {
    if constexpr (std::same_as<Style, Classic>) {
      static_assert(Parameters::classic_bound >= 0 && Parameters::classic_bound <= 127,
                    "classic_bound is from 0 to 127, since an exponent must fit a signed byte");
      std::array<std::uint8_t, size> same{};
      same.fill(static_cast<std::uint8_t>(Parameters::classic_bound));
      return same;
    } else if constexpr (dummy_free) {
      return Parameters::dummy_free_bounds;
    } else {
      return Parameters::oayt_bounds;
    }
  }();
  static_assert(bounds.size() == size, "there must be one bound for each odd prime of p + 1");
  static_assert(std::ranges::min(bounds) >= 0 && std::ranges::max(bounds) <= 127,
                "a bound is from 0 to 127, since an exponent must fit a signed byte");
  static constexpr bool fits_nibbles = std::ranges::max(bounds) <= 7;

  static constexpr std::string_view label =
      dummy_free ? "isosimd dummy-free key" : "isosimd CSIDH key";
  static constexpr const auto& description = bounds;

  /// A mask that is all ones if the exponents are a key of this space.
  static std::uint64_t contains(std::span<const std::uint8_t, size> exponents) {
    std::uint64_t faults = 0;
    for (std::size_t i = 0; i < size; ++i) {
      faults |= less_mask(bounds[i], exponent_size(exponents[i]));
      if constexpr (dummy_free) faults |= (exponents[i] ^ bounds[i]) & 1U;
    }
    return zero_mask(faults);
  }

  static void sample(std::span<std::uint8_t, size> exponents,
                     std::span<const std::uint8_t, 32> seed) {
    KeyStream stream = KeyStream::of<CsidhKeySpace>(seed);
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t bound = bounds[i];
      const std::uint64_t raised =
          dummy_free ? 2 * stream.below(bound + 1) : stream.below(2 * bound + 1);
      exponents[i] = static_cast<std::uint8_t>(raised - bound);
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
