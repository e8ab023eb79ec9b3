/// \file
/// Reads a text word by word, and keeps the first error with its line.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace isosimd::inline ISOSIMD_TARGET::detail {

struct ReadingError {
  bool at_end;  ///< the text stops early; otherwise it has something wrong
  std::string reason;
};

/// After an error, the reader acts as if the text had ended, and `number` returns the least allowed
/// value.
class WordReader {
 public:
  explicit WordReader(std::string_view text) : rest_(text) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    if (rest_.find('\0') != std::string_view::npos) {
      error_ = {false, "the text is binary or UTF-16; save it as UTF-8"};
      rest_ = {};
    }
    advance();
  }

  [[nodiscard]] const std::optional<ReadingError>& error() const { return error_; }
  [[nodiscard]] bool at_end() const { return word_.empty(); }
  [[nodiscard]] bool at_number() const { return !at_end() && word_[0] >= '0' && word_[0] <= '9'; }

  bool accept(std::string_view word) {
    if (word_ != word) return false;
    advance();
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) refuse("'" + std::string(word) + "'");
  }

  std::size_t number(std::string_view what, std::size_t least, std::size_t most) {
    // strtoull replaces std::from_chars, whose code the linker could share between instruction
    // sets.
    const std::string digits(word_);
    const std::size_t value = std::strtoull(digits.c_str(), nullptr, 10);
    if (!digits.empty() && std::strspn(digits.c_str(), "0123456789") == word_.size() &&
        value >= least && value <= most) {
      advance();
      return value;
    }
    const std::string range = least == most ? " " : " from " + std::to_string(least) + " to ";
    refuse(std::string(what) + range + std::to_string(most));
    return least;
  }

  void refuse(const std::string& expected) {
    if (error_) return;
    if (at_end()) {
      error_ = {true, "the text ends where it needs " + expected};
    } else {
      const bool plain = std::ranges::all_of(word_, [](char c) { return c > ' ' && c <= '~'; });
      const std::string found = plain ? "'" + std::string(word_.substr(0, 24)) + "'"
                                      : "a character that is not printable ASCII";
      error_ = {false,
                "line " + std::to_string(line_) + " has " + found + " where it needs " + expected};
    }
    rest_ = word_ = {};
  }

 private:
  /// A colon is a word of its own.
  void advance() {
    constexpr std::string_view blanks = " \t\r\n";
    while (!rest_.empty() && (rest_[0] == '#' || blanks.find(rest_[0]) != std::string_view::npos)) {
      if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) ++line_;
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                          : 1);
    }
    word_ = rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t\r\n#:"), 1));
    rest_.remove_prefix(word_.size());
  }

  std::string_view rest_;
  std::string_view word_;
  std::size_t line_ = 1;
  std::optional<ReadingError> error_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
