/// \file
/// Chooses and decodes the block of PEM that holds a key, or says what is wrong with the text.
#pragma once

#include <isosimd/core/detail/text_codec.hpp>
#include <isosimd/protocol/detail/pem/block.hpp>
#include <isosimd/protocol/pem_error.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Reads the first block whose label is that of the BEGIN line `begin`.
class PemReader {
 public:
  PemReader(std::string_view text, std::string_view begin) noexcept : text_(text), begin_(begin) {}

  /// Fills `bytes`, or fails. The caller wipes the stack.
  [[nodiscard]] std::optional<PemError> read(std::span<std::uint8_t> bytes) const noexcept {
    PemScanner scanner(text_);
    const std::optional<PemBlock> first = next_of_type(scanner);
    if (!first) return why_no_block();
    std::optional<PemBlock> strict = first;
    while (strict && !strict->is_strict) strict = next_of_type(scanner);

    const std::optional<PemError> fault = decode(*first, bytes);
    if (first->is_strict || !strict) return fault;
    // The first block is indented or shares a line, so a strict reader such as Go's skips it and
    // takes the later one. Do the same if the first does not decode. If it does, either may be
    // meant.
    return fault ? decode(*strict, bytes) : error_at(ambiguous, first->start);
  }

 private:
  using enum PemError::Cause;

  [[nodiscard]] std::string_view label() const noexcept {
    const std::size_t first = begin_.find(' ') + 1;
    return begin_.substr(first, begin_.find_last_not_of('-') + 1 - first);
  }

  [[nodiscard]] PemError error_at(PemError::Cause cause, std::size_t at) const noexcept {
    return {.cause = cause, .begin = begin_, .line = text_.line_number(at)};
  }

  std::optional<PemBlock> next_of_type(PemScanner& scanner) const noexcept {
    std::optional<PemBlock> block = scanner.next();
    while (block && (block->is_mid_line || !PemText(block->label).is(label())))
      block = scanner.next();
    return block;
  }

  [[nodiscard]] std::optional<PemError> decode(const PemBlock& block,
                                               std::span<std::uint8_t> bytes) const noexcept {
    if (!block.has_end) return error_at(no_end, block.start);
    if (block.is_encrypted) return error_at(encrypted, block.start);
    const std::optional<TextError> fault =
        TextCodec<Base64Alphabet>::decode_into(text_.between(block.body, block.body_end), bytes);
    if (!fault) return std::nullopt;

    const std::size_t at = block.body + fault->position;
    PemError error = error_at(bad_text, at);
    error.text = {fault->cause, at};
    if (fault->cause == TextError::Cause::bad_character) {
      if (text_[at] == '\\') error.cause = escaped_newlines;
      if (text_.is_blank(at)) error.cause = joined_lines;
    }
    return error;
  }

  /// The error for a text without the expected block. It names the closest match.
  [[nodiscard]] PemError why_no_block() const noexcept {
    bool has_other_type = false;
    PemScanner scanner(text_);
    while (const std::optional<PemBlock> block = scanner.next()) {
      const PemText found(block->label);
      if (found.is(label()))
        return error_at(text_[block->body] == '\\' ? escaped_newlines : mid_line, block->start);
      if (is_hybrid(found)) return error_at(hybrid, block->start);
      has_other_type = true;
    }
    if (has_other_type) return {wrong_type, begin_};
    return {text_.contains({"-\0-\0-", 5}) ? utf16 : no_block, begin_};
  }

  /// hpqc joins the names of the schemes with a hyphen, as in `CTIDH1024-X25519 PUBLIC KEY`.
  [[nodiscard]] bool is_hybrid(PemText found) const noexcept {
    const std::string_view name = label().substr(0, label().find(' '));
    const std::size_t at = found.find(name);
    if (at == found.size()) return false;
    const char after = found[at + name.size()];
    return after == '-' || (after == ' ' && at > 0 && found[at - 1] == '-');
  }

  PemText text_;
  std::string_view begin_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
