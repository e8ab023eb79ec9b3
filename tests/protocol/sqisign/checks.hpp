// What every level of SQIsign must pass. The checks see a level through pointers, so that they are
// compiled once.
#pragma once

#include <isosimd/core/threads.hpp>
#include <isosimd/protocol/sqisign/signed_message.hpp>
#include <isosimd/protocol/sqisign/verdict.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/hex.hpp"

namespace test::sqisign {

using isosimd::Verdict;
using support::Bytes;
using ByteSpan = std::span<const std::uint8_t>;

struct Level {
  int number;
  std::size_t lanes;
  std::size_t chain_length;
  std::size_t challenge_size;
  Bytes minus_one;    ///< p - 1, as a part of a coefficient
  Bytes root_of_two;  ///< likewise
  Verdict (*examine)(ByteSpan, ByteSpan, ByteSpan);
  std::vector<Verdict> (*examine_batch)(std::span<const isosimd::SignedMessage>, isosimd::Threads);
  Verdict (*check_key)(ByteSpan);
  Verdict (*check_signature)(ByteSpan);
};

struct Case {
  std::string reason;
  Verdict verdict;
  Bytes key;
  Bytes message;
  Bytes signature;

  [[nodiscard]] isosimd::SignedMessage item() const { return {key, message, signature}; }
};

/// The level's own signatures, of which the first is valid, and a fault for each condition.
std::vector<Case> own_cases(const Level& level);
/// The published known answers, mixed with rare and invalid cases. Empty without those files.
std::vector<Case> vector_cases(const Level& level);

/// Each case must get its verdict in a single call.
void check_alone(const Level& level, const std::vector<Case>& cases);
/// Each case must get its verdict in a batch of them all, after `shift` valid items.
void check_in_batch(const Level& level, const std::vector<Case>& cases, std::size_t shift,
                    isosimd::Threads threads = {});
/// Both of those, with each case in every lane.
void check_everywhere(const Level& level, const std::vector<Case>& cases);
/// A single call and a batch must fit a stack of 128 KiB.
void check_small_stack(const Level& level);

}  // namespace test::sqisign
