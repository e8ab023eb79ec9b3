// The functions of isosimd.h for secret keys in hexadecimal and base64.
#include <isosimd/core/detail/text_codec.hpp>

#include <array>
#include <cstdio>
#include <optional>
#include <string>

#include "call.hpp"

using namespace capi;
using isosimd::TextError;
using isosimd::detail::stack_for_keys;
using isosimd::detail::without_trace;

namespace {

/// Room for a copy of any key, since an output may overlap its input.
using KeyBuffer = std::array<std::uint8_t, sizeof(isosimd_curve)>;

/// Calls `body` with the codec of `encoding`, and wipes the stack that it used.
template <class Body>
int with_codec(int encoding, Body body) {
  using namespace isosimd::detail;
  int status = ISOSIMD_BAD_TEXT;
  without_trace<stack_for_keys(sizeof(KeyBuffer))>([&] {
    if (encoding == ISOSIMD_HEX) status = body(TextCodec<HexAlphabet>());
    if (encoding == ISOSIMD_BASE64) status = body(TextCodec<Base64Alphabet>());
  });
  return status;
}

int status_of(const TextError& error) {
  using enum TextError::Cause;
  const bool is_length = error.cause == too_short || error.cause == too_long;
  return is_length ? ISOSIMD_WRONG_LENGTH : ISOSIMD_BAD_TEXT;
}

}  // namespace

int isosimd_ctidh_secret_key_to_text(int set, int encoding, char* text, size_t text_size,
                                     const uint8_t* secret_key, size_t secret_key_size) {
  const ZeroedOutput output = bytes_of(text, text_size);
  const Input key(secret_key, secret_key_size);
  return call(set, output, [&](const Implementation& code) -> int {
    if (any_null(key)) return ISOSIMD_NULL_POINTER;
    return with_codec(encoding, [&](auto codec) -> int {
      if (const int status = key_space(code).check_secret_key(key)) return status;
      if (output.size() != codec.text_size(key.size())) return ISOSIMD_WRONG_LENGTH;
      KeyBuffer copy{};
      std::ranges::copy(key, copy.begin());
      codec.encode(Input(copy).first(key.size()), output);
      return ISOSIMD_OK;
    });
  });
}

int isosimd_ctidh_secret_key_from_text(int set, int encoding, uint8_t* secret_key,
                                       size_t secret_key_size, const char* text, size_t text_size,
                                       char* cause, size_t cause_size) {
  const Output output(secret_key, secret_key_size);
  std::string sentence;
  const int status = call(set, output, [&](const Implementation& code) -> int {
    if (any_null(std::span(text, text_size))) return ISOSIMD_NULL_POINTER;
    if (output.size() != code.secret_key_size) return ISOSIMD_WRONG_LENGTH;
    return with_codec(encoding, [&](auto codec) -> int {
      KeyBuffer buffer{};
      const Output key = Output(buffer).first(output.size());
      if (const std::optional<TextError> error = codec.decode_into({text, text_size}, key)) {
        sentence = describe(*error);
        return status_of(*error);
      }
      std::ranges::copy(key, output.begin());
      return key_space(code).check_secret_key(key);
    });
  });
  if (status != ISOSIMD_OK && cause != nullptr) {
    const char* words = sentence.empty() ? isosimd_describe(status) : sentence.c_str();
    static_cast<void>(std::snprintf(cause, cause_size, "%s", words));
  }
  return status;
}
