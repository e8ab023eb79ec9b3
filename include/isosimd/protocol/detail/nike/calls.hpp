/// \file
/// The calls of CSIDH and CTIDH, on the batch driver.
#pragma once

#include <isosimd/protocol/detail/batch.hpp>
#include <isosimd/protocol/detail/nike/walk_state.hpp>
#include <isosimd/protocol/nike/keys.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `Code` is the protocol's `Compiled`, which derives from this. Calls reach the last four
/// functions through it, so that a program can compile those once.
template <class Code, class Action, Field Batch, Field ForSingleCalls>
struct NikeCalls {
  using KeySpace = typename Action::KeySpace;
  using Single = SingleField<ForSingleCalls>;
  using SecretKey = NikeSecretKey<KeySpace>;
  using PublicKey = NikePublicKey<typename KeySpace::Prime, KeySpace::base_coefficient>;
  using Coefficient = typename PublicKey::Bytes;
  using Keys = KeyAccess;

  /// The actions of one call. The type of the results is erased, so that public keys and shared
  /// secrets need one copy of the code.
  struct Actions {
    OneOrMany<SecretKey> secrets;
    OneOrMany<PublicKey> curves;
    const Seed& seed;
    void* results;
    void (*store)(void* results, std::size_t item, const Coefficient& coefficient);

    /// Computes one group on the field F.
    template <class F>
    ISOSIMD_NOINLINE void operator()(Group group) const {
      const auto keys = group.per_lane<std::array<std::span<const std::uint8_t>, F::lanes>>(
          [&](std::size_t item) -> auto& { return Keys::bytes(secrets[item]); });
      auto coefficients = group.per_lane<std::array<Coefficient, F::lanes>>(
          [&](std::size_t item) -> auto& { return Keys::bytes(curves[item]); });
      const Seed own_seed = hedged_seed<Action>(seed, group.size, keys, coefficients);
      Workspace<typename Action::template Walk<F, Single>> walk(own_seed, group);
      for (std::size_t lane = 0; lane < F::lanes; ++lane)
        std::memcpy(walk->exponents[lane].data(), keys[lane].data(), KeySpace::size);
      walk_from<F>(coefficients, *walk);
      for (std::size_t lane = 0; lane < group.size; ++lane)
        store(results, group.item(lane), coefficients[lane]);
    }
  };

  template <class Output>
  static void store(void* results, std::size_t item, const Coefficient& coefficient) {
    Coefficient& bytes = Keys::bytes(static_cast<Output*>(results)[item]);
    bytes = coefficient;
    if constexpr (std::same_as<Output, PublicKey>) bytes = declassify(bytes);
  }

  /// A single call. It is not a batch of one, so that it compiles no code for the batch field.
  template <class Output, class Source>
  static Result<Output> one(const SecretKey& secret, const PublicKey& curve, Source& source) {
    const auto seed = draw_secret<seed_size>(source);
    if (!seed) return seed.error();
    auto result = Keys::blank<Output>();
    if (const auto fault = Code::act_once({secret, curve, *seed, &result, &store<Output>}))
      return *fault;
    return result;
  }

  template <class Output, class Source>
  static Result<std::vector<Output>> many(OneOrMany<SecretKey> secrets, OneOrMany<PublicKey> curves,
                                          Source& source, Threads threads) {
    const auto items = batch_size(secrets, curves);
    if (!items) return items.error();
    const auto seed = draw_secret<seed_size>(source);
    if (!seed) return seed.error();
    std::vector<Output> results(*items, Keys::blank<Output>());
    const Actions actions{secrets, curves, *seed, results.data(), &store<Output>};
    if (const auto fault = Code::act_on_all(actions, *items, threads)) return *fault;
    return results;
  }

  static std::optional<Error> fault_of_set() {
    return fault_of_parameters<Single, KeySpace::base_coefficient>();
  }

  /// Computes the tables that the first call would compute otherwise.
  static void prepare() {
    SmallPrimes<typename Batch::Prime>::all();
    SmallPrimes<typename Single::Prime>::all();
    fault_of_set();
    passes_primality_test<Batch>();
  }

  /// This and `act_on_all` return an error, and compute nothing, if the set is unsound.
  static std::optional<Error> act_once(const Actions& actions) {
    if (const auto fault = fault_of_set()) return fault;
    run_group<Single>({0, 1}, actions);
    return std::nullopt;
  }

  static std::optional<Error> act_on_all(const Actions& actions, std::size_t items,
                                         Threads threads) {
    if (const auto fault = fault_of_set()) return fault;
    for_each_group<Batch, Single>(items, threads, actions);
    return std::nullopt;
  }

  static std::vector<Result<PublicKey>> validate_all(std::span<const Coefficient> keys,
                                                     Format format, Threads threads) {
    using Results = std::vector<Result<PublicKey>>;
    if (const auto fault = fault_of_set()) return Results(keys.size(), *fault);
    Results results(keys.size(), PublicKey::base());
    for_each_group<Batch, Single>(keys.size(), threads, [&]<class F>(Group group) {
      auto bytes = group.per_lane<std::array<Coefficient, F::lanes>>(
          [&](std::size_t item) -> auto& { return keys[item]; });
      const auto faults = validate_lanes<F>(bytes, format, PublicKey::family);
      for (std::size_t lane = 0; lane < group.size; ++lane) {
        Result<PublicKey>& result = results[group.item(lane)];
        Keys::bytes(*result) = bytes[lane];
        if (faults[lane]) result = *faults[lane];
      }
    });
    return results;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
