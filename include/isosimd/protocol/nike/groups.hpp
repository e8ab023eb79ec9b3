/// \file
/// Cuts a batch into groups that fill a field's lanes, and runs each with its own scratch.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/core/secret.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/field/fp.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A field of several elements, given for single calls, lends its lanes to one computation.
template <class F>
struct SingleChoice {
  using type = F;
};

template <class P, std::size_t N, std::size_t K, class... Rest>
  requires(N > 1)
struct SingleChoice<Fp<P, Lanes<N, K>, Rest...>> {
  using type = Fp<P, SideBySide<Lanes<N, K>>, Rest...>;
};

template <class F>
using SingleField = typename SingleChoice<F>::type;

/// Items [first, first + size) of a batch. Lanes beyond them repeat the last.
struct Group {
  std::size_t first;
  std::size_t size;

  [[nodiscard]] std::size_t item(std::size_t lane) const {
    return first + std::min(lane, size - 1);
  }
};

/// A full group takes about three times as long as one single call.
inline constexpr std::size_t smallest_group = 3;

/// Calls work() in the floating-point environment of F, and then wipes the stack that it used.
template <class F, class Work>
void run_and_wipe(Work work) {
  // The deepest calls hold about 20 elements of the kernel's lanes.
  without_trace<std::min<std::size_t>(28 * sizeof(F) * F::ways + 16384, 108 * 1024)>([&] {
    [[maybe_unused]] const typename KernelOf<F>::Environment environment;
    work();
  });
}

/// Calls work<Batch>(group) for full groups, and work<Single>(group) for each item of a short rest.
template <class Batch, class Single, class Work>
void for_each_group(std::size_t items, Threads threads, Work work) {
  const std::size_t rest = items % Batch::lanes;
  const std::size_t singles = rest < smallest_group ? rest : 0;
  const std::size_t grouped = items - singles;
  const std::size_t groups = (grouped + Batch::lanes - 1) / Batch::lanes;
  parallel_for(groups + singles, threads, [&](std::size_t job) {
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
