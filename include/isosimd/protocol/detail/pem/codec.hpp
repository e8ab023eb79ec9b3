/// \file
/// Writes and reads the keys of a CTIDH parameter set as PEM.
#pragma once

#include <isosimd/core/detail/text_codec.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/detail/pem/reader.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// What follows a set's name in a block's type: nothing for the default base curve, and otherwise
/// a text such as "(A=-6)". A secret key's bytes do not show its base curve, and a set that derives
/// from another inherits its name.
class BaseSuffix {
 public:
  constexpr explicit BaseSuffix(int a) {
    if (a == 0) return;
    prepend(")");
    for (std::uint64_t rest = absolute_vartime(a); rest != 0; rest /= 10)
      text_[--first_] = static_cast<char>('0' + rest % 10);
    prepend(a < 0 ? "(A=-" : "(A=");
  }

  [[nodiscard]] constexpr std::string_view text() const {
    return {text_.data() + first_, text_.size() - first_};
  }

 private:
  constexpr void prepend(std::string_view part) {
    first_ -= part.size();
    std::ranges::copy(part, text_.data() + first_);
  }

  std::array<char, sizeof "(A=-2147483648)"> text_{};
  std::size_t first_ = text_.size();
};

/// The PEM of one kind of key of a parameter set.
template <class Parameters, class Key, bool Secret>
class Pem {
  static_assert(
      requires { Parameters::name; }, "PEM needs the parameter set's name, such as \"CTIDH512\"");
  using Codec = TextCodec<Base64Alphabet>;
  using Bytes = typename Key::Bytes;

  static constexpr BaseSuffix base{base_coefficient_of<Parameters>};

  template <bool Begins>
  static constexpr auto boundary_text = [] {
    constexpr std::array<std::string_view, 4> parts{
        Begins ? "-----BEGIN " : "-----END ", Parameters::name, base.text(),
        Secret ? " PRIVATE KEY-----" : " PUBLIC KEY-----"};
    std::array<char, parts[0].size() + parts[1].size() + parts[2].size() + parts[3].size()> text{};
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
    Bytes bytes{};
    std::optional<PemError> error;
    without_trace([&] { error = PemReader(text, begin).read(bytes); });
    if (error) return *error;
    const auto key = Key::from_bytes(bytes);
    if (!key) return PemError{PemError::Cause::bad_key, begin, {}, key.error()};
    return *key;
  }
};

template <class Nike>
struct PemOf {
  static_assert(sizeof(Nike) == 0, "PEM is for a Ctidh, as in to_pem<Ctidh<Ctidh512>>(key)");
};

template <class Parameters, class Batch, class Single>
struct PemOf<KeyExchange<CtidhAction<CtidhKeySpace<Parameters>>, Batch, Single>> {
  using PublicKey = NikePublicKey<typename Parameters::Prime, base_coefficient_of<Parameters>>;
  using Public = Pem<Parameters, PublicKey, false>;
  using Secret = Pem<Parameters, NikeSecretKey<CtidhKeySpace<Parameters>>, true>;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
