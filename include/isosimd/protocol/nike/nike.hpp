/// \file
/// The interface that CSIDH and CTIDH share: non-interactive key exchange from a group action.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <isosimd/protocol/nike/keys.hpp>
#include <isosimd/protocol/nike/one_or_many.hpp>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Use it as `Csidh` or `Ctidh`. Single calls take the low-latency path, and `_batch` calls run one
/// item per lane. Each call draws one 32-byte seed, on the caller's thread; if the source fails,
/// the error is `random_source_failed`. Where a batch takes two spans, either may be one key for
/// all items, and two spans of unequal length give `length_mismatch`.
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
      std::span<const typename PublicKey::Bytes> keys, Format format, Threads threads = {});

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
    act_once({secret, curve, *seed, &result, &store<Output>});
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
    act_on_all({secrets, curves, *seed, results.data(), &store<Output>}, items, threads);
    return results;
  }

  // Defined outside the class, so that an `extern template` spares a file all the heavy code.
  static void act_once(const Call& call);
  static void act_on_all(const Call& call, std::size_t items, Threads threads);

  template <class F>
  ISOSIMD_NOINLINE static void act_on_group(const Call& call, detail::Group group) {
    detail::Workspace<typename Action::template Walk<F, Single>> workspace(call.seed, group);
    auto& walk = *workspace;
    std::array<Coefficient, F::lanes> coefficients;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      walk.exponents[lane] = detail::KeyAccess::bytes(call.secrets[group.item(lane)]);
      coefficients[lane] = detail::KeyAccess::bytes(call.curves[group.item(lane)]);
    }
    // Out of line, so that their temporaries do not add to the stack that the walk needs.
    [&]() ISOSIMD_NOINLINE {
      walk.curve = Curve<F>::from_coefficient(detail::import_coefficients<F>(coefficients));
    }();
    walk.run();
    [&]() ISOSIMD_NOINLINE {
      coefficients = detail::export_coefficients(walk.curve.coefficient());
    }();
    for (std::size_t lane = 0; lane < group.size; ++lane)
      call.store(call.results, group.item(lane), coefficients[lane]);
  }
};

template <class Action, Field BatchField, Field SingleField>
void KeyExchange<Action, BatchField, SingleField>::act_once(const Call& call) {
  detail::run_and_wipe<Single>([&] { act_on_group<Single>(call, {0, 1}); });
}

template <class Action, Field BatchField, Field SingleField>
void KeyExchange<Action, BatchField, SingleField>::act_on_all(const Call& call, std::size_t items,
                                                              Threads threads) {
  detail::for_each_group<BatchField, Single>(
      items, threads, [&]<class F>(detail::Group group) { act_on_group<F>(call, group); });
}

template <class Action, Field BatchField, Field SingleField>
auto KeyExchange<Action, BatchField, SingleField>::validate_batch(
    std::span<const typename PublicKey::Bytes> keys, Format format, Threads threads)
    -> std::vector<Result<PublicKey>> {
  std::vector<Result<PublicKey>> results(keys.size(), PublicKey::base());
  detail::for_each_group<BatchField, Single>(
      keys.size(), threads, [&]<class F>(detail::Group group) {
        std::array<Coefficient, F::lanes> bytes;
        for (std::size_t lane = 0; lane < F::lanes; ++lane) bytes[lane] = keys[group.item(lane)];
        const auto faults = detail::validate_lanes<F>(bytes, format);
        for (std::size_t lane = 0; lane < group.size; ++lane) {
          Result<PublicKey>& result = results[group.item(lane)];
          detail::KeyAccess::bytes(*result) = bytes[lane];
          if (faults[lane]) result = *faults[lane];
        }
      });
  return results;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
