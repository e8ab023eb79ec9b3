/// \file
/// The calls of `ClassGroup`, on the batch driver.
#pragma once

#include <isosimd/protocol/detail/batch.hpp>
#include <isosimd/protocol/detail/nike/public_walk.hpp>
#include <isosimd/protocol/detail/nike/similarity.hpp>
#include <isosimd/protocol/nike/keys.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P, int BaseCoefficient, Field Batch, Field Single>
struct PublicAction {
  using Exponents = std::array<std::int32_t, SmallPrimes<P>::count>;
  using PublicKey = NikePublicKey<P, BaseCoefficient>;

  /// The L1 norm is summed in 64 bits, where neither -2^31 nor the sum overflows.
  static std::uint64_t norm_of(const Exponents& exponents) {
    std::uint64_t norm = 0;
    for (const std::int32_t exponent : exponents) norm += absolute_vartime(exponent);
    return norm;
  }

  static Result<std::vector<PublicKey>> run(std::span<const Exponents> vectors,
                                            OneOrMany<PublicKey> keys, Threads threads,
                                            std::uint64_t largest_norm) {
    const auto items = batch_size<Exponents, PublicKey>(vectors, keys);
    if (!items) return items.error();
    for (const Exponents& exponents : vectors) {
      if (norm_of(exponents) > largest_norm) return Error::norm_too_large;
    }
    if (const auto fault = fault_of_parameters<Single, BaseCoefficient>()) return *fault;
    const auto order = order_by_similarity<P>(vectors, Batch::lanes);
    std::vector results(*items, PublicKey::base());
    const Seed seed;  // All zero, since the random points need not be secret.
    for_each_group<Batch, Single, Secrecy::public_data>(*items, threads, [&]<class F>(Group group) {
      Workspace<PublicWalk<F, Single>> walk(seed, group);
      // Spare lanes keep the exponents zero, so that they add no step to a round. Their curve,
      // A = 0, need not be in the keys' family, since it never moves.
      std::array<typename PublicKey::Bytes, F::lanes> coefficients{};
      for (std::size_t lane = 0; lane < group.size; ++lane) {
        walk->exponents[lane] = vectors[order[group.item(lane)]];
        coefficients[lane] = keys[order[group.item(lane)]].to_bytes();
      }
      walk_from<F>(coefficients, *walk);
      for (std::size_t lane = 0; lane < group.size; ++lane)
        KeyAccess::bytes(results[order[group.item(lane)]]) = coefficients[lane];
    });
    return results;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
