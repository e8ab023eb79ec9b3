/// \file
/// The keys and shared secrets of CSIDH and CTIDH.
#pragma once

#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/detail/nike/highctidh_sampler.hpp>
#include <isosimd/detail/nike/sampling.hpp>
#include <isosimd/detail/nike/validation.hpp>
#include <isosimd/detail/protocol/holders.hpp>
#include <isosimd/detail/protocol/key_access.hpp>
#include <isosimd/protocol/nike/format.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// A supersingular curve over the prime P. One that exists is valid.
template <class P>
class NikePublicKey {
 public:
  /// The encoded key.
  using Bytes = detail::CoefficientBytes<P>;

  /// Validates. The errors are `wrong_length`, `not_canonical`, `singular_curve`,
  /// `not_supersingular` and `composite_modulus`.
  static Result<NikePublicKey> from_bytes(std::span<const std::uint8_t> bytes,
                                          Format format = Format::montgomery);

  /// The curve y^2 = x^3 + x, from which every public key is reached.
  static NikePublicKey base() { return {}; }

  /// The quadratic twist, -A. It is what the opposite exponents give from the base curve.
  [[nodiscard]] NikePublicKey twist() const {
    NikePublicKey other = *this;
    detail::negate_coefficient<P>(other.bytes_);
    return other;
  }

  /// The encoded key.
  [[nodiscard]] Bytes to_bytes(Format format = Format::montgomery) const {
    Bytes bytes = bytes_;
    if (format == Format::plain) detail::make_plain<P>(bytes);
    return bytes;
  }

  /// Whether the curves are the same.
  friend bool operator==(const NikePublicKey&, const NikePublicKey&) = default;

 private:
  friend detail::KeyAccess;
  NikePublicKey() : bytes_{} {}

  Bytes bytes_;
};

template <class P>
Result<NikePublicKey<P>> NikePublicKey<P>::from_bytes(std::span<const std::uint8_t> bytes,
                                                      Format format) {
  NikePublicKey key;
  if (bytes.size() != key.bytes_.size()) return Error::wrong_length;
  std::memcpy(key.bytes_.data(), bytes.data(), bytes.size());
  std::optional<Error> fault;
  if constexpr (detail::HasHolder<NikePublicKey, NikePublicKey>) {
    fault = detail::HolderOf<NikePublicKey>::validate_one(key.bytes_, format == Format::plain);
  } else {
    fault = detail::validate_one<LowLatencyFp<P>>(key.bytes_, format == Format::plain);
  }
  if (fault) return *fault;
  return key;
}

/// The curve that both sides of an exchange reach. It is not uniform: pass it through a
/// key-derivation function.
template <class P>
class NikeSharedSecret : public detail::PrintsAsSecret {
 public:
  /// The encoded secret, which wipes itself.
  using Bytes = SecretBytes<detail::coefficient_size<P>>;

  /// The raw curve, encoded as a public key is.
  [[nodiscard]] Bytes to_bytes(Format format = Format::montgomery) const {
    Bytes bytes = bytes_;
    if (format == Format::plain) {
      detail::without_trace<detail::stack_for_keys(sizeof bytes)>(
          [&] { detail::make_plain<P>(bytes); });
    }
    return bytes;
  }

  /// SHAKE256 of `to_bytes()`, of the same length: what highctidh's Python `dh` gives.
  [[nodiscard]] Bytes hashed() const {
    Bytes digest = bytes_;
    detail::hash_in_place(digest);
    return digest;
  }

  /// Compares in constant time. Only the verdict becomes public.
  friend bool operator==(const NikeSharedSecret& a, const NikeSharedSecret& b) {
    return a.bytes_ == b.bytes_;
  }

 private:
  friend detail::KeyAccess;
  NikeSharedSecret() = default;

  Bytes bytes_;
};

/// One exponent per prime, within a key space.
template <class KeySpace>
class NikeSecretKey : public detail::PrintsAsSecret {
  static constexpr std::size_t size = KeySpace::size;

 public:
  /// A signed byte per prime, in ascending order of the primes. It wipes itself.
  using Bytes = SecretBytes<size>;

  /// Uniform in the key space. Draws 32 bytes; the error is `random_source_failed`.
  template <RandomSource Source = SystemRandom>
  static Result<NikeSecretKey> generate(Source&& source = {}) {
    const auto seed = detail::draw_seed(source);
    if (!seed) return seed.error();
    return from_seed(*seed);
  }

  /// The key that highctidh makes of the same stream of bytes, after the same requests. For CTIDH.
  /// The error is `random_source_failed`, also for a source that is stuck.
  template <RandomSource Source = SystemRandom>
    requires requires { KeySpace::batches; }
  static Result<NikeSecretKey> generate_like_highctidh(Source&& source = {}) {
    NikeSecretKey key;
    bool succeeded = false;
    detail::without_trace(
        [&] { succeeded = detail::HighctidhSampler<KeySpace>().sample(key.bytes_, source); });
    if (!succeeded) return Error::random_source_failed;
    return key;
  }

  /// The same key for the same seed, in every release.
  static NikeSecretKey from_seed(std::span<const std::uint8_t, 32> seed) {
    NikeSecretKey key;
    if constexpr (detail::HasHolder<NikeSecretKey, NikeSecretKey>) {
      detail::HolderOf<NikeSecretKey>::sample_key(key.bytes_, seed);
    } else {
      detail::sample_key<KeySpace>(key.bytes_, seed);
    }
    return key;
  }

  /// The errors are `wrong_length` and `outside_key_space`. Only that verdict is revealed.
  static Result<NikeSecretKey> from_bytes(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != size) return Error::wrong_length;
    NikeSecretKey key;
    std::memcpy(key.bytes_.data(), bytes.data(), size);
    std::uint64_t is_inside = 0;
    detail::without_trace([&] { is_inside = KeySpace::contains(key.bytes_); });
    if (declassify(is_inside) == 0) return Error::outside_key_space;
    return key;
  }

  /// The exponents.
  [[nodiscard]] Bytes to_bytes() const { return bytes_; }

  /// Two's-complement nibbles, the high one first, as CIRCL and the 2018 reference code have them.
  using PackedBytes = SecretBytes<(size + 1) / 2>;

  /// As `from_bytes`, from the packed form.
  static Result<NikeSecretKey> from_packed(std::span<const std::uint8_t> packed)
    requires KeySpace::fits_nibbles
  {
    if (packed.size() != (size + 1) / 2) return Error::wrong_length;
    if (size % 2 == 1 && declassify((packed.back() & 15) != 0)) return Error::not_canonical;
    Bytes bytes;
    detail::without_trace([&] {
      for (std::size_t i = 0; i < size; ++i) {
        const int nibble = packed[i / 2] >> nibble_shift(i) & 15;
        bytes[i] = static_cast<std::uint8_t>((nibble ^ 8) - 8);
      }
    });
    return from_bytes(bytes);
  }

  /// The packed form.
  [[nodiscard]] PackedBytes to_packed() const
    requires KeySpace::fits_nibbles
  {
    PackedBytes packed;
    detail::without_trace([&] {
      for (std::size_t i = 0; i < size; ++i)
        packed[i / 2] |= static_cast<std::uint8_t>((bytes_[i] & 15) << nibble_shift(i));
    });
    return packed;
  }

  /// Compares in constant time. Only the verdict becomes public.
  friend bool operator==(const NikeSecretKey& a, const NikeSecretKey& b) {
    return a.bytes_ == b.bytes_;
  }

 private:
  friend detail::KeyAccess;
  NikeSecretKey() = default;

  static constexpr int nibble_shift(std::size_t index) { return index % 2 == 0 ? 4 : 0; }

  Bytes bytes_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
