/// \file
/// The call that waits in a `Batcher` of SQIsign, and how a group of them is computed.
#pragma once

#include <isosimd/core/detail/gatherer.hpp>
#include <isosimd/protocol/sqisign/signed_message.hpp>
#include <isosimd/protocol/sqisign/verdict.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

template <class Scheme>
struct VerificationRequest : Request {
  explicit VerificationRequest(const SignedMessage& signed_message)
      : Request(&compute), item(signed_message) {}

  static void compute(std::span<Request* const> group) {
    const auto request = [&](std::size_t i) { return static_cast<VerificationRequest*>(group[i]); };
    std::array<SignedMessage, Scheme::lanes> items;
    for (std::size_t i = 0; i < group.size(); ++i) items[i] = request(i)->item;
    const auto verdicts = Scheme::examine_batch(std::span(items).first(group.size()));
    for (std::size_t i = 0; i < group.size(); ++i) request(i)->verdict = verdicts[i];
  }

  SignedMessage item;
  Verdict verdict = Verdict::hash_mismatch;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
