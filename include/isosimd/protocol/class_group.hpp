/// \file
/// The class group's action for exponents that are public.
#pragma once

#include <isosimd/core/detail/fail.hpp>
#include <isosimd/field/field.hpp>
#include <isosimd/protocol/detail/nike/public_action.hpp>
#include <isosimd/protocol/nike/keys.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The largest L1 norm, or sum of absolute values, that a vector of exponents may have. Each unit
/// costs an isogeny, so this bounds the time that an untrusted vector can take.
struct NormLimit {
  std::uint64_t value = 65536;  ///< The limit. CSI-FiSh's reduced vectors need a few hundred.
};

/// Acts on the public keys of `Csidh` and `Ctidh` with long vectors. **The time reveals the
/// exponents.** It grows with their absolute values, and a zero costs nothing.
///
/// `Parameters` is a parameter set, of which only the prime and the base curve count. A prime alone
/// stands for the base curve A = 0. The fields change only the speed.
template <class Parameters, Field BatchField = Fp<detail::PrimeOf<Parameters>>,
          Field SingleField = LowLatencyFp<detail::PrimeOf<Parameters>>>
class ClassGroup {
  using P = detail::PrimeOf<Parameters>;
  static constexpr int base_coefficient = detail::base_coefficient_of<Parameters>;
  using Primes = detail::SmallPrimes<P>;
  using Action =
      detail::PublicAction<P, base_coefficient, BatchField, detail::SingleField<SingleField>>;
  static_assert(std::ranges::equal(BatchField::Prime::value, P::value) &&
                    std::ranges::equal(SingleField::Prime::value, P::value),
                "the fields must be over the class group's prime");

 public:
  /// An exponent for each of `primes`. +1 is the isogeny whose kernel points have both coordinates
  /// in the field.
  using Exponents = std::array<std::int32_t, Primes::count>;
  /// The key type of every `Csidh` and `Ctidh` with this prime and base curve.
  using PublicKey = NikePublicKey<P, base_coefficient>;

  /// The items that a batch works on at once, in each thread.
  static constexpr std::size_t lanes = BatchField::lanes;

  /// The odd primes of p + 1, in ascending order.
  static constexpr auto primes = [] {
    std::array<std::uint32_t, Primes::count> list{};
    std::copy_n(Primes::factorisation.factors, list.size(), list.begin());
    return list;
  }();

  /// The curve that the exponents lead to from `key`. The errors are `norm_too_large`,
  /// `composite_modulus` and `ordinary_base`.
  static Result<PublicKey> act_vartime(const Exponents& exponents, const PublicKey& key,
                                       NormLimit limit) {
    const auto results = Action::run({&exponents, 1}, key, {}, limit.value);
    if (!results) return results.error();
    return results->front();
  }

  /// The same for trusted vectors, with the default limit. An error ends the program.
  [[nodiscard]] static PublicKey act_vartime(const Exponents& exponents, const PublicKey& key) {
    return act_batch_vartime({&exponents, 1}, key)[0];
  }

  /// `act_vartime` for each vector. Vectors with similar exponents share a group, but the results
  /// keep the order of the input. If any vector passes the limit, the batch fails before any work.
  static Result<std::vector<PublicKey>> act_batch_vartime(std::span<const Exponents> vectors,
                                                          const PublicKey& key, Threads threads,
                                                          NormLimit limit) {
    return Action::run(vectors, key, threads, limit.value);
  }

  /// The same for trusted vectors, with the default limit. An error ends the program.
  [[nodiscard]] static std::vector<PublicKey> act_batch_vartime(std::span<const Exponents> vectors,
                                                                const PublicKey& key,
                                                                Threads threads = {}) {
    auto results = Action::run(vectors, key, threads, NormLimit().value);
    if (!results && results.error() == Error::norm_too_large)
      detail::fail("A vector's L1 norm passes the default limit: pass a NormLimit, for a Result.");
    return std::move(results).value();
  }

  /// A batch with a key for each vector. It can also fail with `length_mismatch`.
  static Result<std::vector<PublicKey>> act_batch_vartime(std::span<const Exponents> vectors,
                                                          std::span<const PublicKey> keys,
                                                          Threads threads = {},
                                                          NormLimit limit = {}) {
    return Action::run(vectors, keys, threads, limit.value);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
