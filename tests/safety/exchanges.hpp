// CSIDH, CTIDH and SIKE behind one interface, so that each safety test is written once.
#pragma once

#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/sike.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace test {

using Source = std::function<bool(std::span<std::uint8_t>)>;

template <class Protocol>
concept Kem = requires { typename Protocol::Ciphertext; };

template <class Protocol>
struct MessageOf : std::type_identity<typename Protocol::PublicKey> {};

template <Kem Protocol>
struct MessageOf<Protocol> : std::type_identity<typename Protocol::Ciphertext> {};

/// Secret keys, and for each a message from the other side: a public key or a ciphertext.
template <class Protocol>
struct Exchanges {
  using SecretKey = typename Protocol::SecretKey;
  using Message = typename MessageOf<Protocol>::type;
  using Secret = typename Protocol::SharedSecret;

  std::vector<SecretKey> keys;
  std::vector<Message> messages;
  Secret first_secret;  ///< as the other side has it

  /// Makes both single and batch calls. The error is that of the first to fail.
  static isosimd::Result<Exchanges> start(std::size_t count, const Source& source);

  static Secret finish(const SecretKey& key, const Message& message);
  static std::vector<Secret> finish(std::span<const SecretKey> keys,
                                    std::span<const Message> messages,
                                    isosimd::Threads threads = {});
};

template <class Protocol>
auto Exchanges<Protocol>::start(std::size_t count, const Source& source)
    -> isosimd::Result<Exchanges> {
  std::vector<SecretKey> keys;
  std::vector<Message> messages;
  if constexpr (Kem<Protocol>) {
    const auto pair = Protocol::generate(source);
    if (!pair) return pair.error();
    const auto first = Protocol::encapsulate(pair->public_key, source);
    if (!first) return first.error();
    keys.push_back(pair->secret_key);
    messages.push_back(first->ciphertext);

    const auto pairs = Protocol::generate_batch(count - 1, source);
    if (!pairs) return pairs.error();
    std::vector<typename Protocol::PublicKey> public_keys;
    for (const auto& [public_key, secret_key] : *pairs) {
      public_keys.push_back(public_key);
      keys.push_back(secret_key);
    }
    const auto others = Protocol::encapsulate_batch(public_keys, source);
    if (!others) return others.error();
    for (const auto& other : *others) messages.push_back(other.ciphertext);
    return Exchanges{keys, messages, first->shared_secret};
  } else {
    while (keys.size() < count) {
      const auto key = SecretKey::generate(source);
      if (!key) return key.error();
      keys.push_back(*key);
    }
    const auto public_keys = Protocol::public_key_batch(keys, source);
    if (!public_keys) return public_keys.error();
    const auto secret = Protocol::derive(keys.back(), public_keys->front(), source);
    if (!secret) return secret.error();

    std::vector<typename Message::Bytes> sent;
    for (const Message& key : *public_keys) sent.insert(sent.begin(), key.to_bytes());
    for (const auto& key : Protocol::validate_batch(sent)) messages.push_back(key.value());
    return Exchanges{keys, messages, *secret};
  }
}

template <class Protocol>
auto Exchanges<Protocol>::finish(const SecretKey& key, const Message& message) -> Secret {
  if constexpr (Kem<Protocol>) {
    return Protocol::decapsulate(key, message);
  } else {
    return Protocol::derive(key, message).value();
  }
}

template <class Protocol>
auto Exchanges<Protocol>::finish(std::span<const SecretKey> keys, std::span<const Message> messages,
                                 isosimd::Threads threads) -> std::vector<Secret> {
  if constexpr (Kem<Protocol>) {
    return Protocol::decapsulate_batch(keys, messages, threads).value();
  } else {
    return Protocol::derive_batch(keys, messages, threads).value();
  }
}

}  // namespace test
