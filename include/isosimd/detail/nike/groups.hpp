/// \file
/// Cuts a batch into groups that fill a field's lanes, and runs each with its own scratch.
#pragma once

#include <isosimd/core/threads.hpp>
#include <isosimd/detail/expression/frame.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Items [first, first + size) of a batch. Lanes beyond them repeat the last.
struct Group {
  std::size_t first;
  std::size_t size;

  [[nodiscard]] std::size_t item(std::size_t lane) const {
    return first + std::min(lane, size - 1);
  }
};

/// A full group takes about as long as three single calls on four lanes, and four on eight.
constexpr std::size_t smallest_group(std::size_t lanes) { return lanes < 8 ? 3 : 4; }

/// Calls work<Batch>(group) for full groups, and work<Single>(group) for each item of a short rest.
template <class Batch, class Single, class Work>
void for_each_group(std::size_t items, Threads threads, Work work) {
  const std::size_t rest = items % Batch::lanes;
  const std::size_t singles = rest < smallest_group(Batch::lanes) ? rest : 0;
  const std::size_t grouped = items - singles;
  const std::size_t groups = (grouped + Batch::lanes - 1) / Batch::lanes;
  parallel_for(groups + singles, threads.count, [&](std::size_t job) {
    if (job < groups) {
      const std::size_t first = job * Batch::lanes;
      const Group group{first, std::min(Batch::lanes, grouped - first)};
      run_and_wipe<Batch>([&] { work.template operator()<Batch>(group); });
    } else {
      run_and_wipe<Single>(
          [&] { work.template operator()<Single>(Group{grouped + job - groups, 1}); });
    }
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
