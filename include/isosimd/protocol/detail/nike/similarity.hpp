/// \file
/// Orders public exponent vectors so that those in one group need similar work.
#pragma once

#include <isosimd/curve/detail/odd/small_primes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For each prime, a group takes as many steps as its lane with the largest exponent. So the most
/// costly vector that is left starts a group, and the vectors nearest to the group's step counts
/// join it. Only the next `window` vectors by cost are searched, so the time is linear but for the
/// sort.
template <class P, class Exponents>
std::vector<std::size_t> order_by_similarity(std::span<const Exponents> vectors,
                                             std::size_t lanes) {
  constexpr std::ptrdiff_t window = 256;
  const auto primes = SmallPrimes<P>::all();
  const auto size_of = [](std::int64_t x) { return x < 0 ? -x : x; };
  using Needs = std::array<std::int64_t, SmallPrimes<P>::count>;
  const auto distance = [&](std::size_t item, const Needs& needs) {
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < needs.size(); ++i)
      sum += size_of(size_of(vectors[item][i]) - needs[i]) * (primes[i].steps + 2);
    return sum;
  };

  struct Item {
    std::int64_t cost;
    std::size_t index;
  };
  std::vector<Item> items(vectors.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = {distance(i, {}), i};
  std::ranges::sort(items, [](const Item& a, const Item& b) { return a.cost > b.cost; });

  std::vector<std::size_t> order;
  order.reserve(items.size());
  Needs needs{};
  for (auto next = items.begin(); next != items.end(); ++next) {
    if (order.size() % lanes == 0) {
      needs = {};
    } else {
      const auto nearest =
          std::ranges::min_element(next, next + std::min(window, items.end() - next), {},
                                   [&](const Item& item) { return distance(item.index, needs); });
      std::rotate(next, nearest, nearest + 1);
    }
    order.push_back(next->index);
    for (std::size_t i = 0; i < needs.size(); ++i)
      needs[i] = std::max(needs[i], size_of(vectors[next->index][i]));
  }
  return order;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
