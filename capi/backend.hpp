// What the C functions ask of the code for one target. They check all sizes first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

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

/// Computes with the keys of one set: directly, or through a `Batcher`, which takes one item a
/// call. Every function here returns a status, and reads all of its inputs before it writes.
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

/// CTIDH for one parameter set. Arrays are indexed by ISOSIMD_PUBLIC_KEY and ISOSIMD_SECRET_KEY.
struct Backend {
  std::size_t public_key_size;
  std::size_t secret_key_size;
  std::size_t lanes;
  std::size_t smallest_group;
  std::size_t pem_size[2];
  std::span<const std::uint32_t> primes;
  int twos;

  bool (*self_test)();
  std::unique_ptr<Engine> (*direct_engine)();
  std::unique_ptr<Engine> (*batching_engine)(unsigned threads);
  int (*from_seed)(Output secret_key, std::span<const std::uint8_t, 32> seed);
  int (*from_source)(Output secret_key, isosimd_random_source source, void* context);
  int (*check_secret_key)(Input secret_key);
  int (*to_pem[2])(std::span<char> text, Input key);
  int (*from_pem[2])(Output key, std::string_view text, std::span<char> cause);
  void (*twist)(std::uint8_t* twisted, const std::uint8_t* key);
  /// Replaces each of the valid keys.
  void (*act_vartime)(Output keys, std::span<const std::int32_t> exponents, unsigned threads);
};

inline constexpr int all_sets[]{511, 512, 1024, 2048, 4096};

/// The one symbol of a target's object that is not local. It gives null for a set that was not
/// built.
using Target = const Backend*(int set);

}  // namespace capi

extern "C" capi::Target capi_portable, capi_avx2, capi_avx512f, capi_avx512ifma, capi_sve512;
