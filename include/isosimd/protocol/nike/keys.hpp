/// \file
/// The keys and shared secrets of CSIDH and CTIDH.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/core/detail/refusal.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/protocol/detail/batch.hpp>
#include <isosimd/protocol/detail/key_access.hpp>
#include <isosimd/protocol/detail/nike/base_curve.hpp>
#include <isosimd/protocol/detail/nike/exponents.hpp>
#include <isosimd/protocol/detail/nike/highctidh_sampler.hpp>
#include <isosimd/protocol/detail/nike/sampling.hpp>
#include <isosimd/protocol/detail/nike/validation.hpp>
#include <isosimd/protocol/nike/family.hpp>
#include <isosimd/protocol/nike/format.hpp>
#include <isosimd/simd/detail/hash_in_place.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// A supersingular curve over the prime P, in the family of the base curve. Every object of this
/// type holds a valid key.
template <class P, int BaseCoefficient = 0>
class NikePublicKey {
  using BaseCurve = detail::BaseCurve<P, BaseCoefficient>;

 public:
  /// The encoded key.
  using Bytes = typename BaseCurve::Bytes;

  /// The curves that are keys.
  static constexpr CurveFamily family = BaseCurve::family;

  /// Decodes and validates a key. The errors are `wrong_length`, `not_canonical`, `singular_curve`,
  /// `not_supersingular` and `wrong_family`, and those of an unsound parameter set.
  static Result<NikePublicKey> from_bytes(std::span<const std::uint8_t> bytes,
                                          Format format = Format::montgomery) {
    NikePublicKey key;
    if (bytes.size() != key.bytes_.size()) return Error::wrong_length;
    std::memcpy(key.bytes_.data(), bytes.data(), bytes.size());
    if (const auto fault = Compiled<NikePublicKey>::validate(key.bytes_, format)) return *fault;
    return key;
  }

  /// The curve y^2 = x^3 + `BaseCoefficient` x^2 + x, from which every public key is reached.
  static NikePublicKey base() { return {}; }

  /// The quadratic twist, -A. If the base curve is A = 0, it is what the opposite exponents give.
  /// Only the floor has it, since the twist of a curve of another family is no key.
  [[nodiscard]] NikePublicKey twist() const
    requires(family == CurveFamily::floor)
  {
    NikePublicKey other = *this;
    detail::negate_coefficient<P>(other.bytes_);
    return other;
  }

  /// \cond
  ISOSIMD_REFUSE("only on the floor is a twist a key: act with the opposite exponents instead",
                 NikePublicKey twist() const requires(family != CurveFamily::floor));
  /// \endcond

  /// The encoded key. By default it is in Montgomery form, and `Format::plain` gives A itself.
  [[nodiscard]] Bytes to_bytes(Format format = Format::montgomery) const {
    Bytes bytes = bytes_;
    if (format == Format::plain) detail::make_plain<P>(bytes);
    return bytes;
  }

  /// Whether the curves are the same.
  friend bool operator==(const NikePublicKey&, const NikePublicKey&) = default;

 private:
  friend detail::KeyAccess;
  NikePublicKey() : bytes_(BaseCurve::bytes) {}

  Bytes bytes_;
};

/// The curve that both sides of an exchange reach. It is not uniform: pass it through a
/// key-derivation function.
template <class P, int BaseCoefficient = 0>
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

  /// A uniformly random key, from 32 bytes of the source. The error is `random_source_failed`.
  template <RandomSource Source = SystemRandom>
  static Result<NikeSecretKey> generate(Source&& source = {}) {
    const auto seed = detail::draw_secret<detail::seed_size>(source);
    if (!seed) return seed.error();
    return from_seed(*seed);
  }

  /// For CTIDH: the key that highctidh would generate from the same random bytes. It reads the
  /// source in the same portions as highctidh. The error is `random_source_failed`, also if the
  /// source keeps giving bytes that must be rejected.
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
    detail::without_trace([&] { KeySpace::sample(key.bytes_, seed); });
    return key;
  }

  /// The errors are `wrong_length` and `outside_key_space`. Only that verdict is revealed.
  static Result<NikeSecretKey> from_bytes(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != size) return Error::wrong_length;
    NikeSecretKey key;
    detail::copy_secret(key.bytes_.data(), bytes.data(), size);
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
    detail::without_trace([&] { detail::unpack_exponents(bytes, packed); });
    return from_bytes(bytes);
  }

  /// The packed form.
  [[nodiscard]] PackedBytes to_packed() const
    requires KeySpace::fits_nibbles
  {
    PackedBytes packed;
    detail::without_trace([&] { detail::pack_exponents(packed, bytes_); });
    return packed;
  }

  /// Compares in constant time. Only the verdict becomes public.
  friend bool operator==(const NikeSecretKey& a, const NikeSecretKey& b) {
    return a.bytes_ == b.bytes_;
  }

 private:
  friend detail::KeyAccess;
  NikeSecretKey() = default;

  Bytes bytes_;
};

/// \cond
template <class P, int BaseCoefficient>
struct Compiled<NikePublicKey<P, BaseCoefficient>> {
 private:
  friend NikePublicKey<P, BaseCoefficient>;
  static std::optional<Error> validate(detail::CoefficientBytes<P>& bytes, Format format);
};

template <class P, int BaseCoefficient>
std::optional<Error> Compiled<NikePublicKey<P, BaseCoefficient>>::validate(
    detail::CoefficientBytes<P>& bytes, Format format) {
  using F = LowLatencyFp<P>;
  if (const auto fault = detail::fault_of_parameters<F, BaseCoefficient>()) return fault;
  return detail::validate_one<F>(bytes, format, NikePublicKey<P, BaseCoefficient>::family);
}
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
