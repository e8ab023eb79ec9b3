/// \file
/// Single verifications from many threads, computed as batches.
#pragma once

#include <isosimd/core/detail/gatherer.hpp>
#include <isosimd/protocol/detail/sqisign/request.hpp>
#include <isosimd/protocol/sqisign/compiled.hpp>

#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// Serves the calls of a `Sqisign` to any number of threads, as the `Batcher` of a key exchange
/// does. An idle server has the latency of a single call, and a busy one the throughput of a batch.
template <class Params, Field BatchField, Field SingleField>
class Batcher<Sqisign<Params, BatchField, SingleField>> {
  using Scheme = Sqisign<Params, BatchField, SingleField>;

 public:
  /// `threads` limits how many groups are computed at once.
  explicit Batcher(Threads threads = {0}) : gatherer_(threads.count) {
    // Build the tables now. A child that was forked while another thread built them would deadlock.
    Compiled<Scheme>::prepare();
  }

  /// As `Sqisign::verify`.
  [[nodiscard]] bool verify(std::span<const std::uint8_t> key,
                            std::span<const std::uint8_t> message,
                            std::span<const std::uint8_t> signature) {
    return examine(key, message, signature) == Verdict::valid;
  }

  /// As `Sqisign::examine`.
  [[nodiscard]] Verdict examine(std::span<const std::uint8_t> key,
                                std::span<const std::uint8_t> message,
                                std::span<const std::uint8_t> signature) {
    const SignedMessage item{key, message, signature};
    // A malformed item need not wait, nor take a place in a group.
    const Verdict of_encoding = detail::sqisign::Encoding<Params>::check(item);
    if (of_encoding != Verdict::valid) return of_encoding;
    detail::sqisign::VerificationRequest<Scheme> request(item);
    gatherer_.serve(request);
    return request.verdict;
  }

 private:
  detail::Gatherer<Scheme::smallest_group, Scheme::lanes> gatherer_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
