/// \file
/// Verification of SQIsign signatures, version 3.0 (NIST's third round). There is no signing here.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/protocol/detail/sqisign/fields.hpp>
#include <isosimd/protocol/sqisign/batcher.hpp>
#include <isosimd/protocol/sqisign/compiled.hpp>
#include <isosimd/protocol/sqisign/parameters.hpp>
#include <isosimd/protocol/sqisign/signed_message.hpp>
#include <isosimd/protocol/sqisign/verdict.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Verifies SQIsign 3.0 signatures. `Params` is `Sqisign1`, `Sqisign3` or `Sqisign5`.
///
/// A single call spreads one signature over the lanes of `SingleField`, and a `_batch` call runs
/// one in each lane of `BatchField`. Every choice of fields gives the same verdicts.
///
/// Any bytes of any length get a verdict, in a time that grows only with the message. The only
/// exception that a call throws is `std::bad_alloc`. All inputs count as public, so a call takes
/// variable time. The bases of recent keys are remembered, which saves a repeated key about 3%.
///
/// Anyone can turn a valid signature into another one for the same message. Never use a signature
/// as an identifier.
template <class Params, Field BatchField = Fp<typename Params::Prime>,
          Field SingleField = detail::sqisign::DefaultSingleField<typename Params::Prime>>
class Sqisign {
  static_assert(std::ranges::equal(BatchField::Prime::value, Params::Prime::value) &&
                    std::ranges::equal(SingleField::Prime::value, Params::Prime::value),
                "the fields must be over the parameter set's prime");
  using Code = Compiled<Sqisign>;
  using Encoding = detail::sqisign::Encoding<Params>;

 public:
  /// The bytes of a public key.
  static constexpr std::size_t key_size = Encoding::key_size;
  /// The bytes of a signature.
  static constexpr std::size_t signature_size = Encoding::signature_size;
  /// The items that a batch works on at once, in each thread.
  static constexpr std::size_t lanes = BatchField::lanes;
  /// The fewest items for which the lanes beat single calls.
  static constexpr std::size_t smallest_group = detail::fewest_items<Fp2<BatchField>>;

  /// Whether the owner of `key` signed `message`.
  [[nodiscard]] static bool verify(std::span<const std::uint8_t> key,
                                   std::span<const std::uint8_t> message,
                                   std::span<const std::uint8_t> signature) {
    return examine(key, message, signature) == Verdict::valid;
  }

  /// `verify` for each item. A bad item changes no other item's answer.
  [[nodiscard]] static std::vector<bool> verify_batch(std::span<const SignedMessage> items,
                                                      Threads threads = {}) {
    const std::vector<Verdict> verdicts = examine_batch(items, threads);
    std::vector<bool> valid(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) valid[i] = verdicts[i] == Verdict::valid;
    return valid;
  }

  /// As `verify`, but gives the first condition that fails, or `Verdict::valid`.
  [[nodiscard]] static Verdict examine(std::span<const std::uint8_t> key,
                                       std::span<const std::uint8_t> message,
                                       std::span<const std::uint8_t> signature) {
    return Code::examine({key, message, signature});
  }

  /// `examine` for each item.
  [[nodiscard]] static std::vector<Verdict> examine_batch(std::span<const SignedMessage> items,
                                                          Threads threads = {}) {
    return Code::examine_batch(items, threads);
  }

  /// Why `key` is malformed, or `Verdict::valid` if it is well formed. It only reads the encoding,
  /// so it is quick, and a well-formed key may still have no valid signature.
  [[nodiscard]] static Verdict check_key(std::span<const std::uint8_t> key) noexcept {
    return Encoding::check_key(key);
  }

  /// As `check_key`, for a signature. A well-formed signature may still be false.
  [[nodiscard]] static Verdict check_signature(std::span<const std::uint8_t> signature) noexcept {
    return Encoding::check_signature(signature);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
