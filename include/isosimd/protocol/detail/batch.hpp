/// \file
/// The batch driver of every protocol. A batch call takes three steps:
///
/// 1. On the caller's thread, it checks the lengths (`batch_size`) and draws all of its random
///    bytes (`draw_secret`). So every error is found before any work, and a random source need not
///    be thread-safe.
/// 2. `for_each_group` cuts the items into groups, and spreads those over threads. It runs each one
///    in the processor's constant-time mode, on a stack that is large enough and is then wiped.
/// 3. The protocol's own code gathers a group's inputs (`Group::per_lane`), computes, and stores
///    the result of each item.
#pragma once

#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/protocol/detail/fewest_items.hpp>
#include <isosimd/protocol/detail/one_or_many.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The number of items in a batch with these two arguments, or `length_mismatch`.
template <class A, class B>
Result<std::size_t> batch_size(OneOrMany<A> a, OneOrMany<B> b) {
  if (a.repeats()) return b.size();
  if (!b.repeats() && b.size() != a.size()) return Error::length_mismatch;
  return a.size();
}

/// `N` bytes from one call of `source`, or `random_source_failed`.
template <std::size_t N, RandomSource Source>
Result<SecretBytes<N>> draw_secret(Source& source) {
  SecretBytes<N> bytes;
  if (!source(std::span<std::uint8_t>(bytes))) return Error::random_source_failed;
  return bytes;
}

/// The items [first, first + size) of a batch, which are computed together, one in each lane.
struct Group {
  std::size_t first;
  std::size_t size;

  /// The item that a lane computes. Lanes beyond `size` repeat the last item.
  [[nodiscard]] std::size_t item(std::size_t lane) const {
    return first + std::min(lane, size - 1);
  }

  /// An array whose entry for each lane is value_of(item(lane)).
  template <class Array, class ValueOf>
  [[nodiscard]] Array per_lane(ValueOf value_of) const {
    Array values;
    for (std::size_t lane = 0; lane < values.size(); ++lane) values[lane] = value_of(item(lane));
    return values;
  }
};

/// How many of a batch's last items run as single calls: those that fill no whole group, unless a
/// group with idle lanes is faster.
template <class Batch>
constexpr std::size_t single_items(std::size_t items) {
  const std::size_t rest = items % Batch::lanes;
  return rest < fewest_items<Batch> ? rest : 0;
}

/// Whether a computation handles secrets, so that its stack and the registers must be wiped.
enum class Secrecy : std::uint8_t { secret, public_data };

/// Calls work<F>(group) on this thread. The stack also suits the field `Single`, since a group may
/// leave its slowest lanes to single calls.
template <class F, class Single = F, Secrecy Kind = Secrecy::secret, class Work>
void run_group(Group group, const Work& work) {
  const auto compute = [&] { work.template operator()<F>(group); };
  if constexpr (Kind == Secrecy::secret) {
    run_and_wipe<F, Single>(compute);
  } else {
    // Out of line, so that the locals of a large field lie on the stack that was made for them.
    with_stack<std::max(stack_size<F>, stack_size<Single>)>(
        [&]() ISOSIMD_NOINLINE { in_environment<F>(compute); });
  }
}

/// Calls work<F>(group) for groups that hold each item once. F is `Batch`, or the one-lane field
/// `Single`. A protocol that names no other field for single calls gets groups of `Batch` alone.
///
/// A group whose thread runs out of memory starts again on the caller's, so `work` must not
/// overwrite its inputs. Any other exception reaches the caller once the threads are joined.
template <class Batch, class Single = Batch, Secrecy Kind = Secrecy::secret, class Work>
void for_each_group(std::size_t items, Threads threads, const Work& work) {
  const std::size_t singles = std::same_as<Batch, Single> ? 0 : single_items<Batch>(items);
  const std::size_t grouped = items - singles;
  const std::size_t groups = (grouped + Batch::lanes - 1) / Batch::lanes;

  parallel_for(groups + singles, threads.count, [&](std::size_t job) {
    if (job < groups) {
      const std::size_t first = job * Batch::lanes;
      run_group<Batch, Single, Kind>({first, std::min(Batch::lanes, grouped - first)}, work);
    } else {
      run_group<Single, Single, Kind>({grouped + job - groups, 1}, work);
    }
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
