/// \file
/// Single requests from many threads, computed as batches.
#pragma once

#include <isosimd/core/detail/gatherer.hpp>
#include <isosimd/protocol/detail/nike/requests.hpp>
#include <isosimd/protocol/nike/nike.hpp>

#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// Serves the calls of a `Csidh` or `Ctidh` to any number of threads, and fills the lanes with
/// those that wait. A caller that finds a core free starts at once. Otherwise it queues, and one of
/// the waiting callers computes the next group. So an idle server has the latency of a single call,
/// and a busy one the throughput of a batch.
///
/// Callers are served in order. A bad key or an exception reaches only its own caller. A forked
/// child may go on using it. Do not destroy it while a call is under way.
template <class Nike>
class Batcher {
 public:
  using SecretKey = typename Nike::SecretKey;        ///< As in `Nike`.
  using PublicKey = typename Nike::PublicKey;        ///< As in `Nike`.
  using SharedSecret = typename Nike::SharedSecret;  ///< As in `Nike`.

  /// `threads` limits how many groups are computed at once.
  explicit Batcher(Threads threads = {0}) : gatherer_(threads.count) {
    // Build the tables now. A child that was forked while another thread built them would deadlock.
    Compiled<Nike>::prepare();
  }

  /// As `PublicKey::from_bytes`.
  Result<PublicKey> validate(std::span<const std::uint8_t> bytes,
                             Format format = Format::montgomery) {
    if (bytes.size() != sizeof(typename PublicKey::Bytes)) return Error::wrong_length;
    detail::ValidationRequest<Nike> request(bytes, format);
    gatherer_.serve(request);
    return request.result;
  }

  /// As `Nike::public_key`.
  Result<PublicKey> public_key(const SecretKey& secret) { return blind(secret, PublicKey::base()); }

  /// As `Nike::derive`.
  Result<SharedSecret> derive(const SecretKey& secret, const PublicKey& peer) {
    detail::ActionRequest<Nike> request(secret, peer);
    gatherer_.serve(request);
    return request.result;
  }

  /// As `Nike::blind`.
  Result<PublicKey> blind(const SecretKey& secret, const PublicKey& key) {
    const auto curve = derive(secret, key);
    if (!curve) return curve.error();
    auto blinded = PublicKey::base();
    Compiled<Nike>::template store<PublicKey>(&blinded, 0, detail::KeyAccess::bytes(*curve));
    return blinded;
  }

 private:
  detail::Gatherer<Nike::smallest_group, Nike::lanes> gatherer_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
