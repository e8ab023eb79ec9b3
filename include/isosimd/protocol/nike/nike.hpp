/// \file
/// The interface that CSIDH and CTIDH share: non-interactive key exchange from a group action.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/protocol/detail/nike/calls.hpp>
#include <isosimd/protocol/nike/keys.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The class behind `Csidh` and `Ctidh`. A single call spreads one action over the lanes, and a
/// `_batch` call runs one item in each lane.
///
/// Each action or batch of actions draws one 32-byte seed, on the caller's thread. If the source
/// fails, the error is `random_source_failed`. Where a batch takes two spans, either may be one key
/// for all items, and spans of unequal length give `length_mismatch`. A parameter set of your own
/// is unsound if its modulus is not prime or its base curve is ordinary. Every call then gives
/// `composite_modulus` or `ordinary_base`.
template <class Action, Field BatchField, Field SingleField>
class KeyExchange {
  using KeySpace = typename Action::KeySpace;
  using P = typename KeySpace::Prime;
  using Code = Compiled<KeyExchange>;
  static constexpr int base_coefficient = KeySpace::base_coefficient;
  static_assert(std::ranges::equal(BatchField::Prime::value, P::value) &&
                    std::ranges::equal(SingleField::Prime::value, P::value),
                "the fields must be over the parameter set's prime");

 public:
  /// Depends on the key space alone.
  using SecretKey = NikeSecretKey<KeySpace>;
  /// Depends on the prime and the base curve alone.
  using PublicKey = NikePublicKey<P, base_coefficient>;
  /// Depends on the prime and the base curve alone.
  using SharedSecret = NikeSharedSecret<P, base_coefficient>;
  using SecretKeys = detail::OneOrMany<SecretKey>;  ///< A span of keys, or one for all items.
  using PublicKeys = detail::OneOrMany<PublicKey>;  ///< A span of keys, or one for all items.

  /// The items that a batch works on at once, in each thread.
  static constexpr std::size_t lanes = BatchField::lanes;
  /// The fewest items for which the lanes beat single calls.
  static constexpr std::size_t smallest_group = detail::fewest_items<BatchField>;

  /// The secret key's action on the base curve.
  template <RandomSource Source = SystemRandom>
  static Result<PublicKey> public_key(const SecretKey& secret, Source&& source = {}) {
    return blind(secret, PublicKey::base(), source);
  }

  /// The secret that `secret`'s owner shares with `peer`'s.
  template <RandomSource Source = SystemRandom>
  static Result<SharedSecret> derive(const SecretKey& secret, const PublicKey& peer,
                                     Source&& source = {}) {
    return Code::template one<SharedSecret>(secret, peer, source);
  }

  /// The same action as `derive`, with a result that is a public key.
  template <RandomSource Source = SystemRandom>
  static Result<PublicKey> blind(const SecretKey& secret, const PublicKey& key,
                                 Source&& source = {}) {
    return Code::template one<PublicKey>(secret, key, source);
  }

  /// `PublicKey::from_bytes` for each item. A bad key affects no other.
  [[nodiscard]] static std::vector<Result<PublicKey>> validate_batch(
      std::span<const typename PublicKey::Bytes> keys, Format format, Threads threads = {}) {
    return Code::validate_all(keys, format, threads);
  }

  /// \overload
  [[nodiscard]] static std::vector<Result<PublicKey>> validate_batch(
      std::span<const typename PublicKey::Bytes> keys, Threads threads = {}) {
    return validate_batch(keys, Format::montgomery, threads);
  }

  /// `public_key` for each item.
  template <RandomSource Source>
  static Result<std::vector<PublicKey>> public_key_batch(std::span<const SecretKey> secrets,
                                                         Source&& source, Threads threads = {}) {
    return Code::template many<PublicKey>(secrets, PublicKey::base(), source, threads);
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
    return Code::template many<SharedSecret>(secrets, peers, source, threads);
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
    return Code::template many<PublicKey>(secrets, keys, source, threads);
  }

  /// \overload
  static Result<std::vector<PublicKey>> blind_batch(SecretKeys secrets, PublicKeys keys,
                                                    Threads threads = {}) {
    return blind_batch(secrets, keys, SystemRandom{}, threads);
  }
};

/// \cond
template <class Nike>
class Batcher;

// The members are defined outside the class, since `extern template` does not stop a compiler from
// instantiating an inline one.
template <class Action, Field Batch, Field Single>
struct Compiled<KeyExchange<Action, Batch, Single>>
    : private detail::NikeCalls<Compiled<KeyExchange<Action, Batch, Single>>, Action, Batch,
                                Single> {
 private:
  using Calls = detail::NikeCalls<Compiled, Action, Batch, Single>;
  using Actions = typename Calls::Actions;
  using Encodings = std::span<const typename Calls::Coefficient>;
  using Verdicts = std::vector<Result<typename Calls::PublicKey>>;
  friend Calls;
  friend KeyExchange<Action, Batch, Single>;
  friend Batcher<KeyExchange<Action, Batch, Single>>;

  static void prepare();
  static std::optional<Error> act_once(const Actions& actions);
  static std::optional<Error> act_on_all(const Actions& actions, std::size_t items,
                                         Threads threads);
  static Verdicts validate_all(Encodings keys, Format format, Threads threads);
};

template <class Action, Field Batch, Field Single>
void Compiled<KeyExchange<Action, Batch, Single>>::prepare() {
  Calls::prepare();
}

template <class Action, Field Batch, Field Single>
std::optional<Error> Compiled<KeyExchange<Action, Batch, Single>>::act_once(
    const Actions& actions) {
  return Calls::act_once(actions);
}

template <class Action, Field Batch, Field Single>
std::optional<Error> Compiled<KeyExchange<Action, Batch, Single>>::act_on_all(
    const Actions& actions, std::size_t items, Threads threads) {
  return Calls::act_on_all(actions, items, threads);
}

template <class Action, Field Batch, Field Single>
auto Compiled<KeyExchange<Action, Batch, Single>>::validate_all(Encodings keys, Format format,
                                                                Threads threads) -> Verdicts {
  return Calls::validate_all(keys, format, threads);
}
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
