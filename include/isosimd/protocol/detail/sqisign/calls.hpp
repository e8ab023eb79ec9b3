/// \file
/// The calls of SQIsign, on the batch driver.
#pragma once

#include <isosimd/protocol/detail/batch.hpp>
#include <isosimd/protocol/detail/sqisign/verifier.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// The items of one call. Only the well-formed ones, which `chosen` lists, take a lane.
template <class Params>
struct Verifications {
  std::span<const SignedMessage> items;
  std::span<const std::size_t> chosen;
  std::span<Verdict> verdicts;

  /// Computes one group of `chosen` on the field F.
  template <class F>
  ISOSIMD_NOINLINE void operator()(Group group) const {
    using Scratch = Verifier<Params, F>;
    const auto inputs =
        group.per_lane<typename Scratch::Items>([&](std::size_t i) { return items[chosen[i]]; });
    std::vector<Scratch, theta::PublicAllocator<Scratch>> room;
    std::array<Verdict, F::lanes> results;
    results.fill(Verdict::hash_mismatch);
    // The stages before the chain hold as many elements on the stack as the chain does.
    theta::in_chain_frame<F>([&] { results = room.emplace_back(inputs, group.size).run(); });
    for (std::size_t lane = 0; lane < group.size; ++lane) {
      verdicts[chosen[group.item(lane)]] = results[lane];
    }
  }
};

/// A single call. It is no batch of one, so that it compiles no code for the batch field.
template <class Params, Field Single>
Verdict examine_one(const SignedMessage& item) {
  Verdict verdict = Encoding<Params>::check(item);
  if (verdict != Verdict::valid) return verdict;
  const std::size_t index = 0;
  run_group<Single, Single, Secrecy::public_data>(
      {0, 1}, Verifications<Params>{{&item, 1}, {&index, 1}, {&verdict, 1}});
  return verdict;
}

template <class Params, Field Batch, Field Single>
std::vector<Verdict> examine_all(std::span<const SignedMessage> items, Threads threads) {
  std::vector<Verdict> verdicts(items.size());
  std::vector<std::size_t> well_formed;
  for (std::size_t i = 0; i < items.size(); ++i) {
    verdicts[i] = Encoding<Params>::check(items[i]);
    if (verdicts[i] == Verdict::valid) well_formed.push_back(i);
  }
  for_each_group<Batch, Single, Secrecy::public_data>(
      well_formed.size(), threads, Verifications<Params>{items, well_formed, verdicts});
  return verdicts;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
