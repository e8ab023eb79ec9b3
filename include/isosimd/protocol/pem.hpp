/// \file
/// CTIDH keys as PEM, as hpqc writes them.
#pragma once

#include <isosimd/core/encoding.hpp>
#include <isosimd/detail/protocol/pem_block.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why a text does not hold the key that was expected.
struct PemError {
  /// The kinds of fault.
  enum class Cause : std::uint8_t {
    no_block,    ///< No line starts a block.
    wrong_type,  ///< There are only blocks of other types.
    no_end,      ///< The block does not end.
    bad_text,    ///< Its base64 is wrong: see `text`.
    bad_key,     ///< Its bytes are no key: see `key`.
  };
  Cause cause;             ///< What is wrong.
  std::string_view begin;  ///< The first line that was expected.
  TextError text{};        ///< For `bad_text`.
  Error key{};             ///< For `bad_key`.
};

/// A sentence that names the cause, and quotes nothing of the text.
[[nodiscard]] inline std::string describe(const PemError& error) {
  const std::string begin(error.begin);
  switch (error.cause) {
    case PemError::Cause::no_block:
      return "The text is not PEM in ASCII or UTF-8: it has no line " + begin + ".";
    case PemError::Cause::wrong_type:
      return "The PEM holds another type of key: it has no line " + begin + ".";
    case PemError::Cause::no_end:
      return "The PEM is cut short: " + begin + " has no END line of that type.";
    case PemError::Cause::bad_text:
      return describe(error.text);
    case PemError::Cause::bad_key:
      break;
  }
  return std::string(describe(error.key));
}

namespace detail {

/// The PEM of one kind of key of a parameter set.
template <class Parameters, class Key, bool Secret>
class Pem {
  static_assert(
      requires { Parameters::name; }, "PEM needs the parameter set's name, such as \"CTIDH512\"");
  using Codec = TextCodec<Base64Alphabet>;
  using Bytes = typename Key::Bytes;

  template <bool Begins>
  static constexpr auto boundary_text = [] {
    constexpr std::array<std::string_view, 3> parts{
        Begins ? "-----BEGIN " : "-----END ", Parameters::name,
        Secret ? " PRIVATE KEY-----" : " PUBLIC KEY-----"};
    std::array<char, parts[0].size() + parts[1].size() + parts[2].size()> text{};
    for (std::size_t at = 0; const std::string_view part : parts) {
      for (const char c : part) text[at++] = c >= 'a' && c <= 'z' ? char(c - 'a' + 'A') : c;
    }
    return text;
  }();
  static constexpr std::string_view begin{boundary_text<true>.data(), boundary_text<true>.size()};
  static constexpr std::string_view end{boundary_text<false>.data(), boundary_text<false>.size()};

  static constexpr std::size_t line_length = 64;
  static constexpr std::size_t digits = Codec::text_size(std::tuple_size_v<Bytes>);

 public:
  static constexpr std::size_t size =
      begin.size() + 1 + digits + (digits + line_length - 1) / line_length + end.size() + 1;

  static SecretText<size> write(const Key& key) {
    SecretBytes<size> text;
    without_trace<stack_for_keys(size)>([&] {
      const auto base64 = Codec::encode_secret(SecretBytes(key.to_bytes()));
      auto out = text.begin();
      const auto put_line = [&](std::string_view line) {
        *(out = std::ranges::copy(line, out).out)++ = '\n';
      };
      put_line(begin);
      for (std::size_t at = 0; at < digits; at += line_length)
        put_line(base64.reveal().substr(at, line_length));
      put_line(end);
    });
    return SecretText(text);
  }

  static Result<Key, PemError> read(std::string_view text) {
    using enum PemError::Cause;
    std::size_t first = 0;
    std::size_t last = 0;
    bool has_block = false;
    without_trace([&] {
      has_block = find_boundary(text, "-----BEGIN ", 0) != text.npos;
      first = find_boundary(text, begin, 0);
      if (first != text.npos) last = find_boundary(text, end, first += begin.size());
    });
    if (first == text.npos) return PemError{has_block ? wrong_type : no_block, begin};
    if (last == text.npos) return PemError{no_end, begin};

    const auto bytes = Codec::decode<Bytes>(text.substr(first, last - first));
    if (!bytes)
      return PemError{bad_text, begin, {bytes.error().cause, first + bytes.error().position}};
    const auto key = Key::from_bytes(*bytes);
    if (!key) return PemError{bad_key, begin, {}, key.error()};
    return *key;
  }
};

template <class Nike>
struct PemOf {
  static_assert(sizeof(Nike) == 0, "PEM is for a Ctidh, as in to_pem<Ctidh<Ctidh512>>(key)");
};

template <class Parameters, class Batch, class Single>
struct PemOf<KeyExchange<CtidhAction<CtidhKeySpace<Parameters>>, Batch, Single>> {
  using Public = Pem<Parameters, NikePublicKey<typename Parameters::Prime>, false>;
  using Secret = Pem<Parameters, NikeSecretKey<CtidhKeySpace<Parameters>>, true>;
};

}  // namespace detail

/// A block of a type such as `CTIDH1024 PUBLIC KEY`, as in `to_pem<Nike>(key)`.
template <class Nike>
[[nodiscard]] std::string to_pem(const typename Nike::PublicKey& key) {
  const auto text = detail::PemOf<Nike>::Public::write(key);
  return std::string(text.reveal());
}

/// A block of a type such as `CTIDH1024 PRIVATE KEY`, as a `SecretText`.
template <class Nike>
[[nodiscard]] auto to_pem(const typename Nike::SecretKey& key) {
  return detail::PemOf<Nike>::Secret::write(key);
}

/// Validates the first block of the right type, in either letter case. Other text may surround it.
template <class Nike>
Result<typename Nike::PublicKey, PemError> public_key_from_pem(std::string_view text) {
  return detail::PemOf<Nike>::Public::read(text);
}

/// Likewise for a secret key, in constant time.
template <class Nike>
Result<typename Nike::SecretKey, PemError> secret_key_from_pem(std::string_view text) {
  return detail::PemOf<Nike>::Secret::read(text);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
