/// \file
/// Cuts a batch into groups that fill a field's lanes, and runs each with its own scratch.
#pragma once

#include <isosimd/core/threads.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/field/fp.hpp>

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Items [first, first + size) of a batch. Lanes beyond them repeat the last.
struct Group {
  std::size_t first;
  std::size_t size;

  [[nodiscard]] std::size_t item(std::size_t lane) const {
    return first + std::min(lane, size - 1);
  }
};

/// The same kernel on half the lanes, where that takes little more than half the time: on the
/// 52-bit multiplier. Any other field is its own half.
template <class F>
struct HalfChoice : std::type_identity<F> {};

template <class P, int Width, class... Policies>
  requires(Width > 30 && Width <= 52)
struct HalfChoice<Fp<P, Lanes<8>, Radix<Width>, Policies...>>
    : std::type_identity<Fp<P, Lanes<4>, Radix<Width>, Policies...>> {};

template <class F>
using HalfField = typename HalfChoice<F>::type;

/// The time of a group, in tenths of a single call. Single calls use the lanes better as the prime
/// grows. docs/performance.md has the figures.
constexpr std::size_t group_cost(std::size_t lanes, int bits) {
  const std::size_t size = bits < 768 ? 0 : bits < 1536 ? 1 : 2;
  return std::min(lanes < 8 ? 24 + 5 * size : 37 + 8 * size, 10 * lanes);
}

/// The fewest items that the lanes of F compute as fast as single calls would.
template <class F>
inline constexpr std::size_t fewest_items = (group_cost(F::lanes, F::Prime::bits) + 9) / 10;

/// The cheapest way to compute a batch: so many items in groups of full width, in one of half the
/// width, and in single calls.
struct Division {
  std::size_t full;
  std::size_t half;
  std::size_t singles;

  template <class Batch>
  static constexpr Division of(std::size_t items) {
    constexpr int bits = Batch::Prime::bits;
    constexpr std::size_t half_lanes = HalfField<Batch>::lanes;
    const std::size_t rest = items % Batch::lanes;
    const bool halves = half_lanes < Batch::lanes && rest >= fewest_items<HalfField<Batch>>;
    const std::size_t half = halves ? std::min(rest, half_lanes) : 0;
    const std::size_t cost = (halves ? group_cost(half_lanes, bits) : 0) + 10 * (rest - half);
    if (cost >= group_cost(Batch::lanes, bits)) return {items, 0, 0};
    return {items - rest, half, rest - half};
  }
};

/// Calls work<F>(group) for each group and single call, with its field.
template <class Batch, class Single, class Work>
void for_each_group(std::size_t items, Threads threads, Work work) {
  const Division parts = Division::of<Batch>(items);
  const std::size_t full_groups = (parts.full + Batch::lanes - 1) / Batch::lanes;
  const std::size_t groups = full_groups + (parts.half > 0 ? 1 : 0);
  const auto run = [&]<class F>(std::size_t first, std::size_t size) {
    // A group may leave its last lanes to single calls.
    run_and_wipe<F, Single>([&] { work.template operator()<F>(Group{first, size}); });
  };
  parallel_for(groups + parts.singles, threads.count, [&](std::size_t job) {
    if (job < full_groups) {
      const std::size_t first = job * Batch::lanes;
      run.template operator()<Batch>(first, std::min(Batch::lanes, parts.full - first));
    } else if (job < groups) {
      run.template operator()<HalfField<Batch>>(parts.full, parts.half);
    } else {
      run.template operator()<Single>(parts.full + parts.half + job - groups, 1);
    }
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
