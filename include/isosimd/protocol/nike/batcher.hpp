/// \file
/// Single requests from many threads, computed as batches.
#pragma once

#include <isosimd/detail/core/gatherer.hpp>
#include <isosimd/protocol/nike/nike.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Serves the calls of a `Csidh` or `Ctidh` to any number of threads, and fills the lanes with
/// those that wait. A caller that finds a core free starts at once. Otherwise it queues, and one of
/// the waiting callers computes the next group. So an idle server has the latency of a single call,
/// and a busy one the throughput of a batch.
///
/// Callers are served in order. A bad key or an exception reaches only its own caller. A forked
/// child may go on using it. No call may be under way when it dies.
template <class Nike>
class Batcher {
 public:
  using SecretKey = typename Nike::SecretKey;        ///< The protocol's.
  using PublicKey = typename Nike::PublicKey;        ///< The protocol's.
  using SharedSecret = typename Nike::SharedSecret;  ///< The protocol's.

  /// At most so many groups compute at once.
  explicit Batcher(Threads threads = {0}) : gatherer_(threads.count) {
    // Now, since a child that was forked halfway through would wait for it for ever.
    Compiled<Nike>::prepare();
  }

  /// As `PublicKey::from_bytes`.
  Result<PublicKey> validate(std::span<const std::uint8_t> bytes,
                             Format format = Format::montgomery) {
    Validation request(format == Format::plain ? &validate_group<Format::plain>
                                               : &validate_group<Format::montgomery>);
    if (bytes.size() != request.bytes.size()) return Error::wrong_length;
    std::memcpy(request.bytes.data(), bytes.data(), bytes.size());
    gatherer_.serve(request);
    return request.result;
  }

  /// As `Nike::public_key`.
  Result<PublicKey> public_key(const SecretKey& secret) { return blind(secret, PublicKey::base()); }

  /// As `Nike::derive`.
  Result<SharedSecret> derive(const SecretKey& secret, const PublicKey& peer) {
    Action request(secret, peer);
    gatherer_.serve(request);
    return request.result;
  }

  /// As `Nike::blind`.
  Result<PublicKey> blind(const SecretKey& secret, const PublicKey& key) {
    const auto curve = derive(secret, key);
    if (!curve) return curve.error();
    auto blinded = PublicKey::base();
    Nike::template store<PublicKey>(&blinded, 0, detail::KeyAccess::bytes(*curve));
    return blinded;
  }

 private:
  struct Validation : detail::Request {
    using Request::Request;
    typename PublicKey::Bytes bytes{};
    Result<PublicKey> result = PublicKey::base();
  };

  struct Action : detail::Request {
    Action(const SecretKey& key, const PublicKey& start)
        : Request(&act_on_group), secret(key), curve(start) {}
    const SecretKey& secret;
    const PublicKey& curve;
    Result<SharedSecret> result = Error::random_source_failed;
  };

  template <Format Encoding>
  static void validate_group(std::span<detail::Request* const> group) {
    const auto request = [&](std::size_t i) { return static_cast<Validation*>(group[i]); };
    std::vector<typename PublicKey::Bytes> keys(group.size());
    for (std::size_t i = 0; i < group.size(); ++i) keys[i] = request(i)->bytes;
    const auto results = Nike::validate_batch(keys, Encoding);
    for (std::size_t i = 0; i < group.size(); ++i) request(i)->result = results[i];
  }

  static void act_on_group(std::span<detail::Request* const> group) {
    const auto request = [&](std::size_t i) { return static_cast<Action*>(group[i]); };
    std::vector<SecretKey> secrets(group.size(), request(0)->secret);
    std::vector<PublicKey> curves(group.size(), request(0)->curve);
    for (std::size_t i = 1; i < group.size(); ++i) {
      secrets[i] = request(i)->secret;
      curves[i] = request(i)->curve;
    }
    const auto results = Nike::derive_batch(secrets, curves);
    for (std::size_t i = 0; i < group.size(); ++i)
      request(i)->result = results ? Result<SharedSecret>((*results)[i]) : results.error();
  }

  detail::Gatherer<Nike::smallest_group, Nike::lanes> gatherer_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
