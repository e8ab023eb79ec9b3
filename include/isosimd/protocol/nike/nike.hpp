/// \file
/// The interface that CSIDH and CTIDH share: non-interactive key exchange from a group action.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/detail/nike/groups.hpp>
#include <isosimd/detail/nike/one_or_many.hpp>
#include <isosimd/detail/nike/walk_state.hpp>
#include <isosimd/protocol/nike/keys.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

template <class Nike>
class Batcher;

/// Use it as `Csidh` or `Ctidh`. Single calls take the low-latency path, and `_batch` calls run one
/// item per lane. Each call draws one 32-byte seed, on the caller's thread; if the source fails,
/// the error is `random_source_failed`. Where a batch takes two spans, either may be one key for
/// all items, and two spans of unequal length give `length_mismatch`. A set of your own whose
/// modulus is not prime gives `composite_modulus`.
template <class Action, Field BatchField, Field SingleField>
class KeyExchange {
  using KeySpace = typename Action::KeySpace;
  using P = typename KeySpace::Prime;
  using Single = detail::SingleField<SingleField>;
  static_assert(std::ranges::equal(BatchField::Prime::value, P::value) &&
                    std::ranges::equal(SingleField::Prime::value, P::value),
                "the fields must be over the parameter set's prime");

 public:
  using SecretKey = NikeSecretKey<KeySpace>;        ///< Depends on the key space alone.
  using PublicKey = NikePublicKey<P>;               ///< Depends on the prime alone.
  using SharedSecret = NikeSharedSecret<P>;         ///< Depends on the prime alone.
  using SecretKeys = detail::OneOrMany<SecretKey>;  ///< A span of keys, or one for all items.
  using PublicKeys = detail::OneOrMany<PublicKey>;  ///< A span of keys, or one for all items.

  /// The items that a batch works on at once, in each thread.
  static constexpr std::size_t lanes = BatchField::lanes;
  /// The fewest items for which the lanes beat single calls.
  static constexpr std::size_t smallest_group = detail::fewest_items<detail::HalfField<BatchField>>;

  /// The secret key's action on the base curve.
  template <RandomSource Source = SystemRandom>
  static Result<PublicKey> public_key(const SecretKey& secret, Source&& source = {}) {
    return blind(secret, PublicKey::base(), source);
  }

  /// The secret that `secret`'s owner shares with `peer`'s.
  template <RandomSource Source = SystemRandom>
  static Result<SharedSecret> derive(const SecretKey& secret, const PublicKey& peer,
                                     Source&& source = {}) {
    return one<SharedSecret>(secret, peer, source);
  }

  /// The same action as `derive`, with a result that is a public key.
  template <RandomSource Source = SystemRandom>
  static Result<PublicKey> blind(const SecretKey& secret, const PublicKey& key,
                                 Source&& source = {}) {
    return one<PublicKey>(secret, key, source);
  }

  /// `PublicKey::from_bytes` for each item. A bad key affects no other.
  static std::vector<Result<PublicKey>> validate_batch(
      std::span<const typename PublicKey::Bytes> keys, Format format, Threads threads = {}) {
    return Compiled<KeyExchange>::validate_all(keys, format, threads);
  }

  /// \overload
  static std::vector<Result<PublicKey>> validate_batch(
      std::span<const typename PublicKey::Bytes> keys, Threads threads = {}) {
    return validate_batch(keys, Format::montgomery, threads);
  }

  /// `public_key` for each item.
  template <RandomSource Source>
  static Result<std::vector<PublicKey>> public_key_batch(std::span<const SecretKey> secrets,
                                                         Source&& source, Threads threads = {}) {
    return many<PublicKey>(secrets, PublicKey::base(), source, threads);
  }

  /// \overload
  static Result<std::vector<PublicKey>> public_key_batch(std::span<const SecretKey> secrets,
                                                         Threads threads = {}) {
    return public_key_batch(secrets, SystemRandom{}, threads);
  }

  /// `derive` for each item.
  template <RandomSource Source>
  static Result<std::vector<SharedSecret>> derive_batch(SecretKeys secrets, PublicKeys peers,
                                                        Source&& source, Threads threads = {}) {
    return many<SharedSecret>(secrets, peers, source, threads);
  }

  /// \overload
  static Result<std::vector<SharedSecret>> derive_batch(SecretKeys secrets, PublicKeys peers,
                                                        Threads threads = {}) {
    return derive_batch(secrets, peers, SystemRandom{}, threads);
  }

  /// `blind` for each item.
  template <RandomSource Source>
  static Result<std::vector<PublicKey>> blind_batch(SecretKeys secrets, PublicKeys keys,
                                                    Source&& source, Threads threads = {}) {
    return many<PublicKey>(secrets, keys, source, threads);
  }

  /// \overload
  static Result<std::vector<PublicKey>> blind_batch(SecretKeys secrets, PublicKeys keys,
                                                    Threads threads = {}) {
    return blind_batch(secrets, keys, SystemRandom{}, threads);
  }

 private:
  friend Compiled<KeyExchange>;
  friend Batcher<KeyExchange>;
  using Coefficient = detail::CoefficientBytes<P>;

  /// The inputs of one call, and where its results go.
  struct Call {
    SecretKeys secrets;
    PublicKeys curves;
    const detail::Seed& seed;
    void* results;
    void (*store)(void* results, std::size_t item, const Coefficient& coefficient);
  };

  template <class Output>
  static void store(void* results, std::size_t item, const Coefficient& coefficient) {
    Coefficient& bytes = detail::KeyAccess::bytes(static_cast<Output*>(results)[item]);
    bytes = coefficient;
    if constexpr (std::same_as<Output, PublicKey>) bytes = declassify(bytes);
  }

  template <class Output, class Source>
  static Result<Output> one(const SecretKey& secret, const PublicKey& curve, Source& source) {
    const auto seed = detail::draw_seed(source);
    if (!seed) return seed.error();
    auto result = detail::KeyAccess::blank<Output>();
    if (!Compiled<KeyExchange>::act_once({secret, curve, *seed, &result, &store<Output>})) {
      return Error::composite_modulus;
    }
    return result;
  }

  template <class Output, class Source>
  static Result<std::vector<Output>> many(SecretKeys secrets, PublicKeys curves, Source& source,
                                          Threads threads) {
    const std::size_t items = secrets.repeats() ? curves.size() : secrets.size();
    if (!curves.repeats() && curves.size() != items) return Error::length_mismatch;
    const auto seed = detail::draw_seed(source);
    if (!seed) return seed.error();
    std::vector<Output> results(items, detail::KeyAccess::blank<Output>());
    const Call call{secrets, curves, *seed, results.data(), &store<Output>};
    if (!Compiled<KeyExchange>::act_on_all(call, items, threads)) return Error::composite_modulus;
    return results;
  }

  template <class F>
  ISOSIMD_NOINLINE static void act_on_group(const Call& call, detail::Group group) {
    std::array<std::span<const std::uint8_t>, F::lanes> keys;
    std::array<Coefficient, F::lanes> coefficients;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      keys[lane] = detail::KeyAccess::bytes(call.secrets[group.item(lane)]);
      coefficients[lane] = detail::KeyAccess::bytes(call.curves[group.item(lane)]);
    }
    const detail::Seed seed = detail::hedged<Action>(call.seed, group.size, keys, coefficients);
    detail::Workspace<typename Action::template Walk<F, Single>> workspace(seed, group);
    auto& walk = *workspace;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      std::memcpy(walk.exponents[lane].data(), keys[lane].data(), KeySpace::size);
    }
    detail::walk_from<F>(coefficients, walk);
    for (std::size_t lane = 0; lane < group.size; ++lane)
      call.store(call.results, group.item(lane), coefficients[lane]);
  }

  template <class F>
  static void validate_group(std::span<const Coefficient> keys, Format format, detail::Group group,
                             std::span<Result<PublicKey>> results) {
    std::array<Coefficient, F::lanes> bytes;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) bytes[lane] = keys[group.item(lane)];
    const auto faults = detail::validate_lanes<F>(bytes, format == Format::plain);
    for (std::size_t lane = 0; lane < group.size; ++lane) {
      Result<PublicKey>& result = results[group.item(lane)];
      detail::KeyAccess::bytes(*result) = bytes[lane];
      if (faults[lane]) result = *faults[lane];
    }
  }
};

/// \cond
// The members are defined outside the class: a compiler instantiates an inline one regardless.
template <class Action, Field Batch, Field Single>
struct Compiled<KeyExchange<Action, Batch, Single>>
    : detail::Holds<NikePublicKey<typename Action::KeySpace::Prime>,
                    Compiled<KeyExchange<Action, Batch, Single>>>,
      detail::Holds<NikeSecretKey<typename Action::KeySpace>,
                    Compiled<KeyExchange<Action, Batch, Single>>> {
 private:
  using Nike = KeyExchange<Action, Batch, Single>;
  using PublicKey = typename Nike::PublicKey;
  using Call = typename Nike::Call;
  using Coefficient = typename Nike::Coefficient;
  using Exponents = std::span<std::uint8_t, Action::KeySpace::size>;
  friend Nike;
  friend PublicKey;
  friend typename Nike::SecretKey;
  friend Batcher<Nike>;

  /// Computes the tables that the first call would.
  static void prepare();
  /// Both return whether the modulus is prime.
  static bool act_once(const Call& call);
  static bool act_on_all(const Call& call, std::size_t items, Threads threads);
  static std::optional<Error> validate_one(Coefficient& bytes, bool plain);
  static std::vector<Result<PublicKey>> validate_all(std::span<const Coefficient> keys,
                                                     Format format, Threads threads);
  static void sample_key(Exponents exponents, std::span<const std::uint8_t, 32> seed);
};

template <class Action, Field Batch, Field Single>
void Compiled<KeyExchange<Action, Batch, Single>>::prepare() {
  detail::SmallPrimes<typename Batch::Prime>::all();
  detail::SmallPrimes<typename Single::Prime>::all();
  detail::is_sound_set<typename Nike::Single>();
  static_cast<void>(detail::has_prime_modulus<Batch>());
  static_cast<void>(detail::has_prime_modulus<detail::HalfField<Batch>>());
}

template <class Action, Field Batch, Field Single>
bool Compiled<KeyExchange<Action, Batch, Single>>::act_once(const Call& call) {
  using F = typename Nike::Single;
  if (!detail::is_sound_set<F>()) return false;
  detail::run_and_wipe<F>([&] { Nike::template act_on_group<F>(call, {0, 1}); });
  return true;
}

template <class Action, Field Batch, Field Single>
bool Compiled<KeyExchange<Action, Batch, Single>>::act_on_all(const Call& call, std::size_t items,
                                                              Threads threads) {
  if (!detail::is_sound_set<typename Nike::Single>()) return false;
  detail::for_each_group<Batch, typename Nike::Single>(
      items, threads,
      [&]<class F>(detail::Group group) { Nike::template act_on_group<F>(call, group); });
  return true;
}

template <class Action, Field Batch, Field Single>
std::optional<Error> Compiled<KeyExchange<Action, Batch, Single>>::validate_one(Coefficient& bytes,
                                                                                bool plain) {
  return detail::validate_one<LowLatencyFp<typename Nike::P>>(bytes, plain);
}

template <class Action, Field Batch, Field Single>
auto Compiled<KeyExchange<Action, Batch, Single>>::validate_all(std::span<const Coefficient> keys,
                                                                Format format, Threads threads)
    -> std::vector<Result<PublicKey>> {
  using Results = std::vector<Result<PublicKey>>;
  if (!detail::is_sound_set<typename Nike::Single>())
    return Results(keys.size(), Error::composite_modulus);
  Results results(keys.size(), PublicKey::base());
  detail::for_each_group<Batch, typename Nike::Single>(
      keys.size(), threads, [&]<class F>(detail::Group group) {
        Nike::template validate_group<F>(keys, format, group, results);
      });
  return results;
}

template <class Action, Field Batch, Field Single>
void Compiled<KeyExchange<Action, Batch, Single>>::sample_key(
    Exponents exponents, std::span<const std::uint8_t, 32> seed) {
  detail::sample_key<typename Action::KeySpace>(exponents, seed);
}
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
