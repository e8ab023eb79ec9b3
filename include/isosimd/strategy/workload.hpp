/// \file
/// A chain, the cores that will run it, and the costs of its operations.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/strategy/costs.hpp>
#include <isosimd/strategy/task_graph.hpp>

#include <cstddef>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Everything that a scheduler needs to know besides the strategy. All of it is public.
struct Workload {
  /// The costs of each step. Pushes through steps with equal costs may share a vector operation.
  std::vector<StepCosts> chain;
  /// The number of cores; 0 counts as 1.
  std::size_t cores = 1;
  /// The passengers and ladders beside the chain.
  ChainShape shape{};
  /// The delay before one core can use a result of another. Only `Method::list` and `predict` count
  /// it.
  Cost handover = 0;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
