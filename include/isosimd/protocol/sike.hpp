/// \file
/// SIKE, which is BROKEN: a public key reveals its secret key (Castryck and Decru, 2022). It is
/// here as a benchmark for Fp2 and isogeny chains. Never use it to protect anything.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/protocol/detail/sike/calls.hpp>
#include <isosimd/protocol/sike/multi_core.hpp>
#include <isosimd/protocol/sike/parameters.hpp>
#include <isosimd/protocol/sike/variants.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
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
  using Code = Compiled<Sike>;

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
    return Code::only(generate_batch(1, random));
  }

  /// A new shared secret and its ciphertext, or `Error::random_source_failed`.
  template <RandomSource Random = SystemRandom>
  static Result<Encapsulation> encapsulate(const PublicKey& key, Random&& random = {}) {
    return Code::only(encapsulate_batch({&key, 1}, random));
  }

  /// The shared secret. A ciphertext that was not made for this key gives an unrelated one.
  [[nodiscard]] static SharedSecret decapsulate(const SecretKey& key,
                                                const Ciphertext& ciphertext) {
    return Code::only(decapsulate_batch(key, {&ciphertext, 1})).value();
  }

  /// `count` key pairs, as from that many calls of `generate`.
  template <RandomSource Random = SystemRandom>
  static Result<std::vector<KeyPair>> generate_batch(std::size_t count, Random&& random = {},
                                                     Threads threads = {}) {
    return Code::generate(count, random, threads);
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
    return Code::encapsulate(keys, random, threads);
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
    return Code::decapsulate(keys, ciphertexts, threads);
  }

  /// Each ciphertext's secret under one key.
  static Result<std::vector<SharedSecret>> decapsulate_batch(
      const SecretKey& key, std::span<const Ciphertext> ciphertexts, Threads threads = {}) {
    return Code::decapsulate(key, ciphertexts, threads);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::insecure

/// \cond
namespace isosimd::inline ISOSIMD_TARGET {

// The members are defined outside the class, since `extern template` does not stop a compiler from
// instantiating an inline one.
template <class Params, class Variant, class F>
struct Compiled<insecure::Sike<Params, Variant, F>>
    : private detail::SikeCalls<Compiled<insecure::Sike<Params, Variant, F>>, Params, Variant, F> {
 private:
  using Calls = detail::SikeCalls<Compiled, Params, Variant, F>;
  using KeyPairs = std::span<typename Calls::KeyPair>;
  using PublicKeys = std::span<const typename Calls::PublicKey>;
  using SecretKeys = detail::OneOrMany<typename Calls::SecretKey>;
  using Messages = std::span<const typename Calls::Message>;
  using Ciphertexts = std::span<const typename Calls::Ciphertext>;
  using Encapsulations = std::vector<typename Calls::Encapsulation>;
  using Secrets = Result<std::vector<typename Calls::SharedSecret>>;
  friend Calls;
  friend insecure::Sike<Params, Variant, F>;

  static void add_public_keys(KeyPairs pairs, Threads threads);
  static Encapsulations encapsulate_messages(PublicKeys keys, Messages messages, Threads threads);
  static Secrets decapsulate(SecretKeys keys, Ciphertexts ciphertexts, Threads threads);
};

template <class Params, class Variant, class F>
void Compiled<insecure::Sike<Params, Variant, F>>::add_public_keys(KeyPairs pairs,
                                                                   Threads threads) {
  Calls::add_public_keys(pairs, threads);
}

template <class Params, class Variant, class F>
auto Compiled<insecure::Sike<Params, Variant, F>>::encapsulate_messages(PublicKeys keys,
                                                                        Messages messages,
                                                                        Threads threads)
    -> Encapsulations {
  return Calls::encapsulate_messages(keys, messages, threads);
}

template <class Params, class Variant, class F>
auto Compiled<insecure::Sike<Params, Variant, F>>::decapsulate(SecretKeys keys,
                                                               Ciphertexts ciphertexts,
                                                               Threads threads) -> Secrets {
  return Calls::decapsulate(keys, ciphertexts, threads);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
/// \endcond
