/// \file
/// The calls of SIKE, on the batch driver. A single call is a batch of one item.
#pragma once

#include <isosimd/protocol/detail/batch.hpp>
#include <isosimd/protocol/detail/sike/engine.hpp>
#include <isosimd/protocol/detail/sike/multi_core.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `Code` is the protocol's `Compiled`, which derives from this. Calls reach the last three
/// functions through it, so that a program can compile those once.
template <class Code, class Params, class Variant, class F>
struct SikeCalls {
  using Extension = typename sike::VariantTraits<Variant>::template Extension<F>;
  using Engine = sike::Engine<Params, Variant, Extension>;
  using In = sike::Inputs<Extension::lanes>;
  using Out = sike::Outputs<Extension::lanes>;
  using Size = sike::Sizes<Params>;
  using PublicKey = sike::PublicKey<Params>;
  using SecretKey = sike::SecretKey<Params>;
  using Ciphertext = sike::Ciphertext<Params>;
  using SharedSecret = sike::SharedSecret<Params>;
  using KeyPair = sike::KeyPair<Params>;
  using Encapsulation = sike::Encapsulation<Params>;
  using Message = SecretBytes<Size::secret>;
  using Keys = KeyAccess;

  /// The result of a batch of one item.
  template <class T>
  static Result<T> only(Result<std::vector<T>>&& batch) {
    if (!batch) return batch.error();
    return std::move(batch->front());
  }

  template <class Random>
  static Result<std::vector<KeyPair>> generate(std::size_t count, Random& random, Threads threads) {
    std::vector<KeyPair> pairs(count, {Keys::blank<PublicKey>(), Keys::blank<SecretKey>()});
    for (KeyPair& pair : pairs) {
      const std::span<std::uint8_t> key = Keys::bytes(pair.secret_key);
      const auto scalar = key.subspan(Size::secret, Size::scalar3);
      if (!random(key.first(Size::secret)) || !random(scalar)) return Error::random_source_failed;
      scalar.back() &= Size::scalar3_mask;
    }
    Code::add_public_keys(pairs, threads);
    return pairs;
  }

  template <class Random>
  static Result<std::vector<Encapsulation>> encapsulate(std::span<const PublicKey> keys,
                                                        Random& random, Threads threads) {
    std::vector<Message> messages(keys.size());
    for (Message& message : messages) {
      const auto drawn = draw_secret<Size::secret>(random);
      if (!drawn) return drawn.error();
      message = *drawn;
    }
    return Code::encapsulate_messages(keys, messages, threads);
  }

  static void add_public_keys(std::span<KeyPair> pairs, Threads threads) {
    const auto scalar = [&](std::size_t i) {
      return std::span(Keys::bytes(pairs[i].secret_key).data() + Size::secret, Size::scalar3);
    };
    const auto key = [&](std::size_t i) -> auto& { return Keys::bytes(pairs[i].public_key); };
    for_each_group<Extension>(pairs.size(), threads, [&]<class>(Group group) {
      Workspace<Engine>()->generate(group.per_lane<In>(scalar), group.per_lane<Out>(key));
    });
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      key(i) = declassify(key(i));
      std::ranges::copy(key(i), &Keys::bytes(pairs[i].secret_key)[Size::secret + Size::scalar3]);
    }
  }

  static std::vector<Encapsulation> encapsulate_messages(std::span<const PublicKey> keys,
                                                         std::span<const Message> messages,
                                                         Threads threads) {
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
    for_each_group<Extension>(keys.size(), threads, [&]<class>(Group group) {
      Workspace<Engine>()->encapsulate(group.per_lane<In>(message), group.per_lane<In>(key),
                                       group.per_lane<Out>(ciphertext),
                                       group.per_lane<Out>(secret));
    });
    for (std::size_t i = 0; i < keys.size(); ++i) ciphertext(i) = declassify(ciphertext(i));
    return results;
  }

  static Result<std::vector<SharedSecret>> decapsulate(OneOrMany<SecretKey> keys,
                                                       std::span<const Ciphertext> ciphertexts,
                                                       Threads threads) {
    const auto items = batch_size<SecretKey, Ciphertext>(keys, ciphertexts);
    if (!items) return items.error();
    std::vector<SharedSecret> secrets(*items, Keys::blank<SharedSecret>());
    const auto key = [&](std::size_t i) -> auto& { return Keys::bytes(keys[i]); };
    const auto ciphertext = [&](std::size_t i) -> auto& { return Keys::bytes(ciphertexts[i]); };
    const auto secret = [&](std::size_t i) -> auto& { return Keys::bytes(secrets[i]); };
    for_each_group<Extension>(*items, threads, [&]<class>(Group group) {
      Workspace<Engine>()->decapsulate(group.per_lane<In>(key), group.per_lane<In>(ciphertext),
                                       group.per_lane<Out>(secret));
    });
    return secrets;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
