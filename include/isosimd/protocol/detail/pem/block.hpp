/// \file
/// Finds the blocks of PEM (RFC 7468) in a text whose digits are secret.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/detail/constant_time.hpp>
#include <isosimd/core/detail/text_codec.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A view of a text that reveals no base64 digit. It shows the other characters, and whether a
/// given word stands at a given offset.
class PemText {
 public:
  explicit PemText(std::string_view text) noexcept : text_(text) {}

  [[nodiscard]] std::size_t size() const noexcept { return text_.size(); }

  /// Every digit of base64 reads as 'A', and the end of the text as the end of a line.
  [[nodiscard]] char operator[](std::size_t at) const noexcept {
    return at < size() ? TextCodec<Base64Alphabet>::public_char_at(text_, at) : '\n';
  }

  [[nodiscard]] std::string_view between(std::size_t first, std::size_t last) const noexcept {
    return text_.substr(first, last - first);
  }

  /// Whether `word` stands at `at`, in either letter case.
  [[nodiscard]] bool has(std::size_t at, std::string_view word) const noexcept {
    if (at > size() || word.size() > size() - at) return false;
    std::uint64_t difference = 0;
    for (std::size_t i = 0; i < word.size(); ++i)
      difference |= upper_case(text_[at + i]) ^ upper_case(word[i]);
    return declassify(zero_mask(difference)) != 0;
  }

  [[nodiscard]] bool is(std::string_view word) const noexcept {
    return word.size() == size() && has(0, word);
  }

  /// The offset of the first `word` from `at` on, or the size.
  [[nodiscard]] std::size_t find(std::string_view word, std::size_t at = 0) const noexcept {
    while (at < size() && !has(at, word)) ++at;
    return at;
  }

  [[nodiscard]] bool contains(std::string_view word) const noexcept { return find(word) < size(); }

  [[nodiscard]] bool is_blank(std::size_t at) const noexcept {
    const char c = (*this)[at];
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
  }

  [[nodiscard]] bool ends_line(std::size_t at) const noexcept {
    const char c = (*this)[at];
    return c == '\n' || c == '\r';
  }

  [[nodiscard]] std::size_t skip_blanks(std::size_t at) const noexcept {
    while (is_blank(at)) ++at;
    return at;
  }

  /// Whether `at` starts a line. A byte order mark may precede it, as in concatenated files.
  [[nodiscard]] bool starts_line(std::size_t at) const noexcept {
    if (at >= 3 && has(at - 3, "\xef\xbb\xbf")) at -= 3;
    return at == 0 || ends_line(at - 1);
  }

  /// Counts from one. A line ends with CR LF, CR or LF.
  [[nodiscard]] std::size_t line_number(std::size_t at) const noexcept {
    std::size_t number = 1;
    for (std::size_t i = 0; i < at; ++i) number += ends_line(i) && !has(i, "\r\n") ? 1U : 0U;
    return number;
  }

 private:
  static std::uint64_t upper_case(char c) noexcept {
    const std::uint64_t character = static_cast<std::uint8_t>(c);
    return character - (less_mask(character - 'a', 26) & ('a' - 'A'));
  }

  std::string_view text_;
};

/// A BEGIN marker and what belongs to it. The numbers are offsets in the text.
struct PemBlock {
  std::string_view label;
  std::size_t start = 0;
  std::size_t body = 0;  ///< After the marker and any headers.
  std::size_t body_end = 0;
  bool is_mid_line = false;  ///< Text precedes the marker, as in a comment. No body is read.
  bool is_strict = false;    ///< Each marker is alone on its line, and not indented.
  bool is_encrypted = false;
  bool has_end = false;
};

/// Gives the blocks of a text in order, in linear time.
class PemScanner {
 public:
  explicit PemScanner(PemText text) noexcept : text_(text) {}

  std::optional<PemBlock> next() noexcept {
    while ((at_ = text_.find(begin, at_)) < text_.size()) {
      const std::size_t start = at_;
      at_ += begin.size();
      if (const auto label = read_label()) return read_block(start, *label);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::string_view dashes = "-----";
  static constexpr std::string_view begin = "-----BEGIN ";
  static constexpr std::string_view end = "-----END ";

  /// Reads the label and moves past its closing dashes. Gives nothing if the line has no such
  /// dashes.
  std::optional<std::string_view> read_label() noexcept {
    for (const std::size_t first = at_; !text_.ends_line(at_); ++at_) {
      if (!text_.has(at_, dashes)) continue;
      const std::string_view label = text_.between(first, at_);
      at_ += dashes.size();
      return label;
    }
    return std::nullopt;
  }

  PemBlock read_block(std::size_t start, std::string_view label) noexcept {
    PemBlock block{.label = label, .start = start, .body = at_, .body_end = at_};
    block.is_mid_line = !may_begin_at(start);
    if (block.is_mid_line) return block;

    block.is_strict = fills_line(start);
    if (text_.ends_line(text_.skip_blanks(at_))) block.is_encrypted = skip_headers();
    block.body = at_;
    while (at_ < text_.size() && !text_.has(at_, end) && !text_.has(at_, begin)) ++at_;
    block.body_end = at_;
    if (!text_.has(at_, end)) return block;

    at_ += end.size();
    const auto end_label = read_label();
    block.has_end = end_label && PemText(*end_label).is(label);
    block.is_strict = block.is_strict && fills_line(block.body_end);
    after_last_block_ = at_;
    return block;
  }

  /// On its line, a block may follow only blanks or the previous block. The latter happens when a
  /// file without a final newline is concatenated with another.
  [[nodiscard]] bool may_begin_at(std::size_t at) const noexcept {
    while (at > 0 && text_.is_blank(at - 1)) --at;
    return text_.starts_line(at) || at == after_last_block_;
  }

  /// Whether the marker that was just read, from `start` on, is alone on its line and not indented.
  [[nodiscard]] bool fills_line(std::size_t start) const noexcept {
    return text_.starts_line(start) && text_.ends_line(text_.skip_blanks(at_));
  }

  /// Moves past the headers of RFC 1421, and returns whether they declare encryption. A header line
  /// has a colon, which base64 lacks. Lines right below it that are indented further continue it.
  bool skip_headers() noexcept {
    constexpr std::size_t no_header = std::string_view::npos;
    bool is_encrypted = false;
    std::size_t header_indent = no_header;
    while (at_ < text_.size()) {
      const std::size_t first = text_.skip_blanks(at_);
      std::size_t last = first;
      while (!text_.ends_line(last)) ++last;
      const PemText line(text_.between(first, last));
      if (line.size() == 0) {
        header_indent = no_header;
      } else if (first - at_ <= header_indent) {
        if (!line.contains(":")) break;
        header_indent = first - at_;
        is_encrypted = is_encrypted || (line.has(0, "Proc-Type:") && line.contains("ENCRYPTED"));
      }
      at_ = std::min(last + (text_.has(last, "\r\n") ? 2 : 1), text_.size());
    }
    return is_encrypted;
  }

  PemText text_;
  std::size_t at_ = 0;
  std::size_t after_last_block_ = 0;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
