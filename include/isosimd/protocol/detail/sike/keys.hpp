/// \file
/// SIKE's keys, ciphertexts and shared secrets. They depend on the parameter set alone.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/field/prime.hpp>
#include <isosimd/protocol/detail/key_access.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// Lengths in bytes.
template <class Params>
struct Sizes {
  static constexpr std::size_t coordinate = (Params::Prime::bits + 7) / 8;
  static constexpr std::size_t element = 2 * coordinate;
  static constexpr std::size_t secret = Params::secret_size;
  static constexpr std::size_t scalar2 = (Params::e2 + 7) / 8;
  static constexpr std::size_t scalar3 = (Params::key_bits + 7) / 8;
  static constexpr std::size_t public_key = 3 * element;
  static constexpr std::size_t ciphertext = public_key + secret;
  static constexpr std::size_t secret_key = secret + scalar3 + public_key;
  /// The bits of a secret key's scalar in its last byte.
  static constexpr auto scalar3_mask = std::uint8_t{0xff >> (8 * scalar3 - Params::key_bits)};
};

/// A mask that is all ones if every coordinate of an encoded basis is below p.
template <class Params>
std::uint64_t canonical_mask(std::span<const std::uint8_t, Sizes<Params>::public_key> basis) {
  using P = typename Params::Prime;
  constexpr std::size_t size = Sizes<Params>::coordinate;
  std::uint64_t mask = ~std::uint64_t{0};
  for (std::size_t first = 0; first < basis.size(); first += size) {
    mask &=
        words_less_mask(words_from_bytes<P::value.size()>(basis.subspan(first, size)), P::value);
  }
  return mask;
}

/// The x-coordinates of the images of P2, Q2 and P2 - Q2.
template <class Params>
class PublicKey {
 public:
  using Bytes = std::array<std::uint8_t, Sizes<Params>::public_key>;

  /// `Error::wrong_length`, or `Error::not_canonical` for a coordinate that is not below p. SIKE
  /// has no way to validate a public key further.
  static Result<PublicKey> from_bytes(std::span<const std::uint8_t> bytes) {
    PublicKey key;
    if (bytes.size() != key.bytes_.size()) return Error::wrong_length;
    std::ranges::copy(bytes, key.bytes_.begin());
    if (canonical_mask<Params>(key.bytes_) == 0) return Error::not_canonical;
    return key;
  }

  [[nodiscard]] Bytes to_bytes() const { return bytes_; }
  friend bool operator==(const PublicKey&, const PublicKey&) = default;

 private:
  friend KeyAccess;
  PublicKey() : bytes_{} {}
  Bytes bytes_;
};

/// The secret for implicit rejection, the scalar and the public key, in that order.
template <class Params>
class SecretKey : public PrintsAsSecret {
  using Size = Sizes<Params>;

 public:
  using Bytes = SecretBytes<Size::secret_key>;

  /// `Error::wrong_length`; `Error::not_canonical` for a coordinate that is not below p; or
  /// `Error::outside_key_space` for a scalar with too many bits. Only the verdict is revealed.
  static Result<SecretKey> from_bytes(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != Size::secret_key) return Error::wrong_length;
    std::uint64_t canonical = 0;
    without_trace([&] { canonical = canonical_mask<Params>(bytes.last<Size::public_key>()); });
    if (declassify(canonical) == 0) return Error::not_canonical;
    const std::uint64_t last = bytes[Size::secret + Size::scalar3 - 1];
    if (declassify(zero_mask(last & ~std::uint64_t{Size::scalar3_mask})) == 0) {
      return Error::outside_key_space;
    }
    SecretKey key;
    copy_secret(key.bytes_.data(), bytes.data(), bytes.size());
    return key;
  }

  [[nodiscard]] Bytes to_bytes() const { return bytes_; }
  /// Compares in constant time.
  friend bool operator==(const SecretKey& a, const SecretKey& b) { return a.bytes_ == b.bytes_; }

 private:
  friend KeyAccess;
  SecretKey() : bytes_{} {}
  Bytes bytes_;
};

/// The x-coordinates of the images of P3, Q3 and P3 - Q3, and the masked message.
template <class Params>
class Ciphertext {
 public:
  using Bytes = std::array<std::uint8_t, Sizes<Params>::ciphertext>;

  /// `Error::wrong_length` is the only error: decapsulation rejects a bad ciphertext implicitly.
  static Result<Ciphertext> from_bytes(std::span<const std::uint8_t> bytes) {
    Ciphertext ciphertext;
    if (bytes.size() != ciphertext.bytes_.size()) return Error::wrong_length;
    std::ranges::copy(bytes, ciphertext.bytes_.begin());
    return ciphertext;
  }

  [[nodiscard]] Bytes to_bytes() const { return bytes_; }
  friend bool operator==(const Ciphertext&, const Ciphertext&) = default;

 private:
  friend KeyAccess;
  Ciphertext() : bytes_{} {}
  Bytes bytes_;
};

template <class Params>
class SharedSecret : public PrintsAsSecret {
 public:
  using Bytes = SecretBytes<Sizes<Params>::secret>;

  [[nodiscard]] Bytes to_bytes() const { return bytes_; }
  /// Compares in constant time.
  friend bool operator==(const SharedSecret& a, const SharedSecret& b) {
    return a.bytes_ == b.bytes_;
  }

 private:
  friend KeyAccess;
  SharedSecret() : bytes_{} {}
  Bytes bytes_;
};

template <class Params>
struct KeyPair {
  PublicKey<Params> public_key;
  SecretKey<Params> secret_key;
};

template <class Params>
struct Encapsulation {
  Ciphertext<Params> ciphertext;
  SharedSecret<Params> shared_secret;
};

/// `KeyPair` and `Encapsulation` print as `<secret>` too. A base class would break their aggregate
/// initialisation.
template <class Traits, class Params>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                             const KeyPair<Params>& pair) {
  return stream << pair.secret_key;
}

template <class Traits, class Params>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                             const Encapsulation<Params>& encapsulation) {
  return stream << encapsulation.shared_secret;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
