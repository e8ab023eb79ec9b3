/// \file
/// The bytes of SQIsign's keys and signatures, and the conditions that need no field arithmetic.
///
/// A key is its curve's coefficient and a hint. A signature is the auxiliary curve's coefficient,
/// the matrix's entries m0 to m3, the challenge, the auxiliary curve's hint and the challenge
/// curve's hint.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/protocol/sqisign/signed_message.hpp>
#include <isosimd/protocol/sqisign/verdict.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

using ByteSpan = std::span<const std::uint8_t>;

template <class Params>
class Encoding {
  using P = typename Params::Prime;
  static constexpr std::size_t part_size = (P::bits + 7) / 8;

 public:
  /// The kernel's generators have order 2^entry_bits, and the entries are reduced modulo that.
  static constexpr std::size_t entry_bits = Params::chain_length + 2;
  static constexpr std::size_t entry_size = (entry_bits + 7) / 8;
  static constexpr std::size_t coefficient_size = 2 * part_size;
  static constexpr std::size_t challenge_size = Params::challenge_bits / 8;
  static constexpr std::size_t key_size = coefficient_size + 1;
  static constexpr std::size_t signature_size =
      coefficient_size + 4 * entry_size + challenge_size + 2;

  /// These take inputs of the right length. Both a key and a signature start with a coefficient.
  static ByteSpan coefficient(ByteSpan input) { return input.first(coefficient_size); }
  static ByteSpan entry(ByteSpan signature, std::size_t index) {
    return signature.subspan(coefficient_size + index * entry_size, entry_size);
  }
  static ByteSpan challenge(ByteSpan signature) {
    return signature.subspan(coefficient_size + 4 * entry_size, challenge_size);
  }
  static std::uint8_t key_hint(ByteSpan key) { return key[key_size - 1]; }
  static std::uint8_t auxiliary_hint(ByteSpan signature) { return signature[signature_size - 2]; }
  static std::uint8_t challenge_hint(ByteSpan signature) { return signature[signature_size - 1]; }

  static Verdict check_key(ByteSpan key) {
    if (key.size() != key_size) return Verdict::key_wrong_length;
    if (!is_canonical(key)) return Verdict::key_not_canonical;
    if (is_singular(key)) return Verdict::key_singular;
    return Verdict::valid;
  }

  static Verdict check_signature(ByteSpan signature) {
    if (signature.size() != signature_size) return Verdict::signature_wrong_length;
    if (!is_canonical(signature)) return Verdict::signature_not_canonical;
    if (!is_in_range(signature)) return Verdict::signature_out_of_range;
    if (is_negated(signature)) return Verdict::signature_wrong_sign;
    if (is_singular(signature)) return Verdict::signature_singular;
    return Verdict::valid;
  }

  static Verdict check(const SignedMessage& item) {
    const Verdict of_key = check_key(item.key);
    return of_key == Verdict::valid ? check_signature(item.signature) : of_key;
  }

 private:
  using Entry = Words<words_for(int{entry_bits})>;

  /// The real (0) or the imaginary (1) part of the coefficient.
  static Residue<P> part(ByteSpan input, std::size_t index) {
    return words_from_bytes<P::value.size()>(input.subspan(index * part_size, part_size));
  }

  static Entry entry_words(ByteSpan signature, std::size_t index) {
    return words_from_bytes<words_for(int{entry_bits})>(entry(signature, index));
  }

  static bool is_canonical(ByteSpan input) {
    return words_less_mask(part(input, 0), P::value) != 0 &&
           words_less_mask(part(input, 1), P::value) != 0;
  }

  static bool is_singular(ByteSpan input) {
    constexpr Residue<P> two{2};
    Residue<P> minus_two = P::value;
    subtract_words(minus_two, two);
    const Residue<P> real = part(input, 0);
    return (real == two || real == minus_two) && part(input, 1) == Residue<P>{};
  }

  static bool is_in_range(ByteSpan signature) {
    for (std::size_t index = 0; index < 4; ++index) {
      if (bit_length_vartime(entry_words(signature, index)) > int{entry_bits}) return false;
    }
    return true;
  }

  /// A matrix and its negative give the same kernel. The signer sends the one whose first entry
  /// that differs from its own negative has no top bit.
  static bool is_negated(ByteSpan signature) {
    Entry top_bit{};
    set_bits(top_bit, int{entry_bits} - 1, 1);
    for (std::size_t index = 0; index < 4; ++index) {
      const Entry value = entry_words(signature, index);
      if (value != Entry{} && value != top_bit) return words_less_mask(top_bit, value) != 0;
    }
    return false;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
