/// \file
/// SIKE, which is BROKEN: a public key reveals its secret key (Castryck and Decru, 2022). It is
/// here as a benchmark for Fp2 and isogeny chains. Never use it to protect anything.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/detail/sike/engine.hpp>
#include <isosimd/detail/sike/multi_core.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::insecure {

/// The key encapsulation SIKE, uncompressed. It is BROKEN, and protects nothing.
///
/// `Params` is `SikeP434`, `SikeP503`, `SikeP610` or `SikeP751`. `Variant` names the algorithm, and
/// `F` the field. Every choice of those two has the same key types and gives the same bytes.
/// The random source is called on the caller's thread, item by item, in NIST's order.
template <class Params, class Variant = LowLatency,
          class F = typename detail::sike::VariantTraits<Variant>::template DefaultField<
              typename Params::Prime>>
class Sike {
  static_assert(F::Prime::bits == Params::Prime::bits &&
                    std::ranges::equal(F::Prime::value, Params::Prime::value),
                "the field's prime must be the parameter set's");
  using Size = detail::sike::Sizes<Params>;
  using Keys = detail::KeyAccess;

 public:
  /// The Fp2 in which the curves lie.
  using Field = typename detail::sike::VariantTraits<Variant>::template Extension<F>;
  /// How many items of a batch run at once.
  static constexpr std::size_t lanes = Field::lanes;

  /// @{
  /// Each has `Bytes`, `to_bytes()` and `==`, and all but `SharedSecret` have `from_bytes`.
  using PublicKey = detail::sike::PublicKey<Params>;
  using SecretKey = detail::sike::SecretKey<Params>;
  using Ciphertext = detail::sike::Ciphertext<Params>;
  using SharedSecret = detail::sike::SharedSecret<Params>;
  /// @}
  /// `public_key` and `secret_key`.
  using KeyPair = detail::sike::KeyPair<Params>;
  /// `ciphertext` and `shared_secret`.
  using Encapsulation = detail::sike::Encapsulation<Params>;

  /// A new key pair, or `Error::random_source_failed`.
  template <RandomSource Random = SystemRandom>
  static Result<KeyPair> generate(Random&& random = {}) {
    return only(generate_batch(1, random));
  }

  /// A new shared secret and its ciphertext, or `Error::random_source_failed`.
  template <RandomSource Random = SystemRandom>
  static Result<Encapsulation> encapsulate(const PublicKey& key, Random&& random = {}) {
    return only(encapsulate_batch({&key, 1}, random));
  }

  /// The shared secret. A ciphertext that was not made for this key gives an unrelated one.
  [[nodiscard]] static SharedSecret decapsulate(const SecretKey& key,
                                                const Ciphertext& ciphertext) {
    return only(decapsulate_batch(key, {&ciphertext, 1})).value();
  }

  /// `count` key pairs, as from that many calls of `generate`.
  template <RandomSource Random = SystemRandom>
  static Result<std::vector<KeyPair>> generate_batch(std::size_t count, Random&& random = {},
                                                     Threads threads = {}) {
    std::vector<KeyPair> pairs(count, {Keys::blank<PublicKey>(), Keys::blank<SecretKey>()});
    for (KeyPair& pair : pairs) {
      const std::span<std::uint8_t> key = Keys::bytes(pair.secret_key);
      const auto scalar = key.subspan(Size::secret, Size::scalar3);
      if (!random(key.first(Size::secret)) || !random(scalar)) return Error::random_source_failed;
      scalar.back() &= Size::scalar3_mask;
    }
    Compiled<Sike>::complete(pairs, threads);
    return pairs;
  }

  /// With the system's random source.
  static Result<std::vector<KeyPair>> generate_batch(std::size_t count, Threads threads) {
    return generate_batch(count, SystemRandom{}, threads);
  }

  /// One encapsulation for each key, as from that many calls of `encapsulate`.
  template <RandomSource Random = SystemRandom>
  static Result<std::vector<Encapsulation>> encapsulate_batch(std::span<const PublicKey> keys,
                                                              Random&& random = {},
                                                              Threads threads = {}) {
    std::vector<SecretBytes<Size::secret>> messages(keys.size());
    for (auto& message : messages) {
      if (!random(std::span<std::uint8_t>(message))) return Error::random_source_failed;
    }
    return Compiled<Sike>::encapsulations(keys, messages, threads);
  }

  /// With the system's random source.
  static Result<std::vector<Encapsulation>> encapsulate_batch(std::span<const PublicKey> keys,
                                                              Threads threads) {
    return encapsulate_batch(keys, SystemRandom{}, threads);
  }

  /// Each ciphertext's secret under its own key, or `Error::length_mismatch`.
  static Result<std::vector<SharedSecret>> decapsulate_batch(
      std::span<const SecretKey> keys, std::span<const Ciphertext> ciphertexts,
      Threads threads = {}) {
    if (keys.size() != ciphertexts.size()) return Error::length_mismatch;
    return Compiled<Sike>::decapsulations(keys, ciphertexts, threads);
  }

  /// Each ciphertext's secret under one key.
  static Result<std::vector<SharedSecret>> decapsulate_batch(
      const SecretKey& key, std::span<const Ciphertext> ciphertexts, Threads threads = {}) {
    return Compiled<Sike>::decapsulations({&key, 1}, ciphertexts, threads);
  }

 private:
  friend Compiled<Sike>;
  using Messages = std::span<const SecretBytes<Size::secret>>;
  using Engine = detail::sike::Engine<Params, Variant, Field>;
  using In = detail::sike::Inputs<lanes>;
  using Out = detail::sike::Outputs<lanes>;

  template <class T>
  static Result<T> only(Result<std::vector<T>>&& batch) {
    if (!batch) return batch.error();
    return std::move(batch->front());
  }

  /// Calls body(engine, items) for each group of `lanes` items. A short group repeats its last.
  template <class Body>
  static void for_each_group(std::size_t count, Threads threads, Body body) {
    detail::parallel_for((count + lanes - 1) / lanes, threads.count, [&](std::size_t group) {
      std::array<std::size_t, lanes> items;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        items[lane] = std::min(group * lanes + lane, count - 1);
      }
      detail::run_and_wipe<Field>([&] { body(*detail::Workspace<Engine>(), items); });
    });
  }

  template <class Spans, class Bytes>
  static Spans spans(const std::array<std::size_t, lanes>& items, Bytes bytes) {
    Spans result;
    for (std::size_t lane = 0; lane < lanes; ++lane) result[lane] = bytes(items[lane]);
    return result;
  }

  static void complete(std::span<KeyPair> pairs, Threads threads) {
    const auto scalar = [&](std::size_t i) {
      return std::span(Keys::bytes(pairs[i].secret_key).data() + Size::secret, Size::scalar3);
    };
    const auto key = [&](std::size_t i) -> auto& { return Keys::bytes(pairs[i].public_key); };
    for_each_group(pairs.size(), threads, [&](Engine& engine, const auto& items) {
      engine.generate(spans<In>(items, scalar), spans<Out>(items, key));
    });
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      key(i) = declassify(key(i));
      std::ranges::copy(key(i), &Keys::bytes(pairs[i].secret_key)[Size::secret + Size::scalar3]);
    }
  }

  static std::vector<Encapsulation> encapsulations(std::span<const PublicKey> keys,
                                                   Messages messages, Threads threads) {
    std::vector<Encapsulation> results(keys.size(),
                                       {Keys::blank<Ciphertext>(), Keys::blank<SharedSecret>()});
    const auto message = [&](std::size_t i) -> auto& { return messages[i]; };
    const auto key = [&](std::size_t i) -> auto& { return Keys::bytes(keys[i]); };
    const auto ciphertext = [&](std::size_t i) -> auto& {
      return Keys::bytes(results[i].ciphertext);
    };
    const auto secret = [&](std::size_t i) -> auto& {
      return Keys::bytes(results[i].shared_secret);
    };
    for_each_group(keys.size(), threads, [&](Engine& engine, const auto& items) {
      engine.encapsulate(spans<In>(items, message), spans<In>(items, key),
                         spans<Out>(items, ciphertext), spans<Out>(items, secret));
    });
    for (std::size_t i = 0; i < keys.size(); ++i) ciphertext(i) = declassify(ciphertext(i));
    return results;
  }

  /// There is one key, or one for each ciphertext.
  static std::vector<SharedSecret> decapsulations(std::span<const SecretKey> keys,
                                                  std::span<const Ciphertext> ciphertexts,
                                                  Threads threads) {
    std::vector<SharedSecret> secrets(ciphertexts.size(), Keys::blank<SharedSecret>());
    const auto key = [&](std::size_t i) -> auto& { return Keys::bytes(keys[i % keys.size()]); };
    const auto ciphertext = [&](std::size_t i) -> auto& { return Keys::bytes(ciphertexts[i]); };
    const auto secret = [&](std::size_t i) -> auto& { return Keys::bytes(secrets[i]); };
    for_each_group(ciphertexts.size(), threads, [&](Engine& engine, const auto& items) {
      engine.decapsulate(spans<In>(items, key), spans<In>(items, ciphertext),
                         spans<Out>(items, secret));
    });
    return secrets;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::insecure

/// \cond
namespace isosimd::inline ISOSIMD_TARGET {

// The members are defined outside the class: a compiler instantiates an inline one regardless.
template <class Params, class Variant, class F>
struct Compiled<insecure::Sike<Params, Variant, F>> {
 private:
  using Kem = insecure::Sike<Params, Variant, F>;
  using PublicKeys = std::span<const typename Kem::PublicKey>;
  using SecretKeys = std::span<const typename Kem::SecretKey>;
  using Ciphertexts = std::span<const typename Kem::Ciphertext>;
  friend Kem;

  static void complete(std::span<typename Kem::KeyPair> pairs, Threads threads);
  static std::vector<typename Kem::Encapsulation> encapsulations(PublicKeys keys,
                                                                 typename Kem::Messages messages,
                                                                 Threads threads);
  static std::vector<typename Kem::SharedSecret> decapsulations(SecretKeys keys,
                                                                Ciphertexts ciphertexts,
                                                                Threads threads);
};

template <class Params, class Variant, class F>
void Compiled<insecure::Sike<Params, Variant, F>>::complete(std::span<typename Kem::KeyPair> pairs,
                                                            Threads threads) {
  Kem::complete(pairs, threads);
}

template <class Params, class Variant, class F>
auto Compiled<insecure::Sike<Params, Variant, F>>::encapsulations(PublicKeys keys,
                                                                  typename Kem::Messages messages,
                                                                  Threads threads)
    -> std::vector<typename Kem::Encapsulation> {
  return Kem::encapsulations(keys, messages, threads);
}

template <class Params, class Variant, class F>
auto Compiled<insecure::Sike<Params, Variant, F>>::decapsulations(SecretKeys keys,
                                                                  Ciphertexts ciphertexts,
                                                                  Threads threads)
    -> std::vector<typename Kem::SharedSecret> {
  return Kem::decapsulations(keys, ciphertexts, threads);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
/// \endcond
