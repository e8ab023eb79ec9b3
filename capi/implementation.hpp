// The interface between the C functions and the code that is compiled for each target. The C
// functions check all sizes before they call it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "isosimd.h"

namespace capi {

using Input = std::span<const std::uint8_t>;
using Output = std::span<std::uint8_t>;

/// A secret key and a curve that are both valid, and where the result goes.
struct Action {
  const std::uint8_t* secret;
  const std::uint8_t* curve;
  std::uint8_t* result;
};

/// Validates and acts on the keys of one set, either directly or through a `Batcher`. The latter
/// takes one item in each call. Both functions read all of their inputs before they write.
class Engine {
 public:
  /// Gives each of the keys its status.
  virtual void validate(std::span<int> statuses, Input keys, unsigned threads) = 0;
  [[nodiscard]] virtual int act(std::span<const Action> actions, unsigned threads) = 0;

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;
};

/// CTIDH for one parameter set and one target. key_space.hpp has the rest of the set's functions.
struct Implementation {
  int set;
  std::size_t public_key_size;
  std::size_t secret_key_size;
  std::size_t lanes;
  std::size_t smallest_group;

  bool (*self_test)();
  std::unique_ptr<Engine> (*direct_engine)();
  std::unique_ptr<Engine> (*batching_engine)(unsigned threads);
  /// Replaces each key, which must be valid, with the result of its action.
  int (*act_vartime)(Output keys, std::span<const std::int32_t> exponents, unsigned threads,
                     std::uint64_t max_norm);
};

inline constexpr int all_sets[]{511,
                                512,
                                1024,
                                2048,
                                4096,
                                ISOSIMD_CTIDH512_TUNED,
                                ISOSIMD_CTIDH1024_TUNED,
                                ISOSIMD_CTIDH2048_TUNED};

/// The entry point of a target, and the only way into its code. It returns null for a set that was
/// not built.
using Target = const Implementation*(int set);

}  // namespace capi

extern "C" capi::Target capi_portable, capi_avx2, capi_avx512f, capi_avx512ifma, capi_sve512;
