/// \file
/// A secret as text, and the errors of decoding hexadecimal or base64.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/secret.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why a text could not be decoded into the expected bytes, and where the fault is.
struct TextError {
  /// The kinds of fault.
  enum class Cause : std::uint8_t {
    bad_character,  ///< Not a digit of this encoding.
    too_short,      ///< The digits end early.
    too_long,       ///< There is a digit too many.
    bad_padding,    ///< In base64: a misplaced `=`, or a last digit with stray bits.
  };
  Cause cause;           ///< What is wrong.
  std::size_t position;  ///< The offset of the offending byte in the text, from zero.

  /// Compares cause and position.
  friend bool operator==(const TextError&, const TextError&) = default;
};

/// A sentence that names the cause and the position, and quotes nothing of the text.
[[nodiscard]] inline std::string describe(const TextError& error) {
  constexpr std::array<std::string_view, 4> causes{
      "has a character that is not a digit of this encoding", "is too short: its digits end",
      "is too long: it has a digit too many", "has wrong base64 padding"};
  return "The text " + std::string(causes[static_cast<std::size_t>(error.cause)]) + " at offset " +
         std::to_string(error.position) + ".";
}

/// A secret as `N` characters. The destructor wipes them, and only `reveal` shows them.
template <std::size_t N>
class SecretText : public detail::PrintsAsSecret {
 public:
  /// Holds a copy of `characters`.
  explicit SecretText(const SecretBytes<N>& characters) noexcept : characters_(characters) {}
  /// The text, for as long as this object lives.
  [[nodiscard]] std::string_view reveal() const noexcept {
    return {reinterpret_cast<const char*>(characters_.data()), N};
  }

 private:
  SecretBytes<N> characters_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
