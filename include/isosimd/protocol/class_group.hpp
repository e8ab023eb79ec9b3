/// \file
/// The class group's action for exponents that are public.
#pragma once

#include <isosimd/detail/nike/likeness.hpp>
#include <isosimd/detail/nike/one_or_many.hpp>
#include <isosimd/detail/nike/public_walk.hpp>
#include <isosimd/field/field.hpp>
#include <isosimd/protocol/nike/keys.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Acts on the public keys of `Csidh` and `Ctidh` over P with vectors of any length. **The time
/// reveals the exponents.** It grows with their absolute values, and a zero costs nothing. The
/// fields change only the speed.
template <class P, Field BatchField = Fp<P>, Field SingleField = LowLatencyFp<P>>
class ClassGroup {
  using Primes = detail::SmallPrimes<P>;
  using Single = detail::SingleField<SingleField>;
  static_assert(std::ranges::equal(BatchField::Prime::value, P::value) &&
                    std::ranges::equal(SingleField::Prime::value, P::value),
                "the fields must be over the class group's prime");

 public:
  /// An exponent for each of `primes`. +1 is the isogeny whose kernel points have both coordinates
  /// in the field.
  using Exponents = std::array<std::int32_t, Primes::count>;
  using PublicKey = NikePublicKey<P>;  ///< That of every `Csidh` and `Ctidh` over P.

  /// The items that a batch works on at once, in each thread.
  static constexpr std::size_t lanes = BatchField::lanes;

  /// The odd primes of p + 1, in ascending order.
  static constexpr auto primes = [] {
    std::array<std::uint32_t, Primes::count> list{};
    std::copy_n(Primes::factorisation.factors, list.size(), list.begin());
    return list;
  }();

  /// The curve that the exponents lead to from `key`. A composite p ends the program.
  [[nodiscard]] static PublicKey act_vartime(const Exponents& exponents, const PublicKey& key) {
    return act_batch_vartime({&exponents, 1}, key)[0];
  }

  /// `act_vartime` for each vector. Those with like exponents share the lanes; the results keep
  /// the order of the input.
  [[nodiscard]] static std::vector<PublicKey> act_batch_vartime(std::span<const Exponents> vectors,
                                                                const PublicKey& key,
                                                                Threads threads = {}) {
    return act_on_all(vectors, key, threads).value();
  }

  /// The same with a key for each vector. The errors are `length_mismatch` and
  /// `composite_modulus`.
  static Result<std::vector<PublicKey>> act_batch_vartime(std::span<const Exponents> vectors,
                                                          std::span<const PublicKey> keys,
                                                          Threads threads = {}) {
    if (keys.size() != vectors.size()) return Error::length_mismatch;
    return act_on_all(vectors, keys, threads);
  }

 private:
  static Result<std::vector<PublicKey>> act_on_all(std::span<const Exponents> vectors,
                                                   detail::OneOrMany<PublicKey> keys,
                                                   Threads threads) {
    if (!detail::is_sound_set<Single>()) return Error::composite_modulus;
    const auto order = detail::order_by_likeness<P>(vectors, lanes);
    std::vector results(vectors.size(), PublicKey::base());
    const detail::Seed seed;  // The points need no secrecy.
    detail::for_each_group<BatchField, Single>(
        vectors.size(), threads, [&]<class F>(detail::Group group) {
          detail::Workspace<detail::PublicWalk<F, Single>> walk(seed, group);
          std::array<typename PublicKey::Bytes, F::lanes> coefficients{};
          for (std::size_t lane = 0; lane < group.size; ++lane) {
            walk->exponents[lane] = vectors[order[group.item(lane)]];
            coefficients[lane] = keys[order[group.item(lane)]].to_bytes();
          }
          detail::walk_from<F>(coefficients, *walk);
          for (std::size_t lane = 0; lane < group.size; ++lane)
            detail::KeyAccess::bytes(results[order[group.item(lane)]]) = coefficients[lane];
        });
    return results;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
