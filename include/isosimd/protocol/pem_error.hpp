/// \file
/// Why a key could not be read from PEM.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/core/text.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why a text does not hold the key that was expected.
struct PemError {
  /// The kinds of fault.
  enum class Cause : std::uint8_t {
    no_block,          ///< No line starts a block.
    wrong_type,        ///< There are only blocks of other types.
    no_end,            ///< The block does not end.
    bad_text,          ///< Its base64 is wrong: see `text`.
    bad_key,           ///< Its bytes are no key: see `key`.
    mid_line,          ///< Other text precedes its BEGIN marker, as in a comment.
    escaped_newlines,  ///< A backslash and a letter stand for each line break.
    joined_lines,      ///< A space stands for each line break.
    utf16,             ///< The text is in UTF-16.
    encrypted,         ///< A header says that the key is encrypted.
    hybrid,            ///< The block joins this key to one of another scheme.
    ambiguous,         ///< Strict readers would skip the first block, and take a later one.
  };
  Cause cause;             ///< What is wrong.
  std::string_view begin;  ///< The first line that was expected.
  TextError text{};        ///< For `bad_text`.
  Error key{};             ///< For `bad_key`.
  std::size_t line = 0;    ///< The line of the fault or its block, from one. Zero if none.
};

/// A sentence that names the cause, and quotes nothing of the text.
[[nodiscard]] inline std::string describe(const PemError& error) {
  using enum PemError::Cause;
  const std::string begin(error.begin);
  const std::string place = "The PEM at line " + std::to_string(error.line);
  switch (error.cause) {
    case no_block:
      return "The text is not PEM in ASCII or UTF-8: it has no line " + begin + ".";
    case wrong_type:
      return "The PEM holds another type of key: it has no line " + begin + ".";
    case no_end:
      return "The PEM is cut short: " + begin + " has no END line of that type.";
    case bad_text:
      return describe(error.text) + " That is on line " + std::to_string(error.line) + ".";
    case mid_line:
      return place + " is commented out or quoted: " + begin + " must start its line.";
    case escaped_newlines:
      return place + " has a backslash, as in \\n, where it needs a real line break.";
    case joined_lines:
      return place + " has a space in its base64, where it needs a line break or nothing.";
    case utf16:
      return "The text is in UTF-16: save the PEM as ASCII or UTF-8.";
    case encrypted:
      return place + " is encrypted, as its Proc-Type header says: decrypt it first.";
    case hybrid:
      return place + " holds a hybrid key, of two schemes: it has no line " + begin + ".";
    case ambiguous:
      return place +
             " is indented or shares a line, so other readers take the later key of its type: "
             "remove one of the two.";
    case bad_key:
      break;
  }
  return std::string(describe(error.key));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
