// CTIDH behind the table of backend.hpp, compiled once for each target.
#include "backend.hpp"

#include <isosimd/field/self_test.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <vector>

#include "isosimd.h"

#ifndef ISOSIMD_SETS
#define ISOSIMD_SETS 512
#endif

namespace capi {
namespace {

int status_of(isosimd::Error error) { return ISOSIMD_WRONG_LENGTH + static_cast<int>(error); }
static_assert(ISOSIMD_WRONG_LENGTH + static_cast<int>(isosimd::Error::random_source_failed) ==
              ISOSIMD_RANDOM_SOURCE_FAILED);

template <class Key>
int write(const isosimd::Result<Key>& key, Output output) {
  if (!key) return status_of(key.error());
  std::ranges::copy(key->to_bytes(), output.begin());
  return ISOSIMD_OK;
}

template <class Parameters>
struct Calls {
  using Nike = isosimd::Ctidh<Parameters>;
  using SecretKey = typename Nike::SecretKey;
  using PublicKey = typename Nike::PublicKey;
  static constexpr std::size_t secret_size = std::tuple_size_v<typename SecretKey::Bytes>;
  static constexpr std::size_t public_size = std::tuple_size_v<typename PublicKey::Bytes>;

  static int generate(Output secret_key) { return write(SecretKey::generate(), secret_key); }

  static int public_key(Output public_key, Input secret_key) {
    const auto secret = SecretKey::from_bytes(secret_key);
    return secret ? write(Nike::public_key(*secret), public_key) : status_of(secret.error());
  }

  static int derive_batch(std::span<int> statuses, Output shared, Input secret_keys,
                          Input public_keys, unsigned threads) {
    std::vector<typename PublicKey::Bytes> encoded(statuses.size());
    for (std::size_t i = 0; i < encoded.size(); ++i) {
      std::ranges::copy(public_keys.subspan(i * public_size, public_size), encoded[i].begin());
    }
    const auto validated = Nike::validate_batch(encoded, isosimd::Threads{threads});

    std::vector<int> verdicts(statuses.size(), ISOSIMD_OK);
    std::vector<SecretKey> secrets;
    std::vector<PublicKey> peers;
    const std::size_t stride = secret_keys.size() == secret_size ? 0 : secret_size;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      const auto secret = SecretKey::from_bytes(secret_keys.subspan(i * stride, secret_size));
      if (secret && validated[i]) {
        secrets.push_back(*secret);
        peers.push_back(*validated[i]);
      } else {
        verdicts[i] = status_of(secret ? validated[i].error() : secret.error());
      }
    }

    const auto derived = Nike::derive_batch(secrets, peers, isosimd::Threads{threads});
    if (!derived) return status_of(derived.error());
    std::ranges::copy(verdicts, statuses.begin());
    std::ranges::fill(shared, 0);
    auto next = derived->begin();
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i] == ISOSIMD_OK)
        std::ranges::copy((next++)->to_bytes(), &shared[i * public_size]);
    }
    return ISOSIMD_OK;
  }

  static constexpr Backend backend{
      secret_size, public_size, isosimd::self_test<typename Parameters::Prime>,
      generate,    public_key,  derive_batch};
};

/// ISOSIMD_SETS lists the sets to build, since each takes a while to compile.
template <int Set, class Parameters>
const Backend* if_built() {
  if constexpr (std::ranges::count(std::array{ISOSIMD_SETS}, Set) > 0) {
    return &Calls<Parameters>::backend;
  }
  return nullptr;
}

}  // namespace
}  // namespace capi

const capi::Backend* isosimd_backend_2(int set) {
  switch (set) {
    case 511:
      return capi::if_built<511, isosimd::Ctidh511>();
    case 512:
      return capi::if_built<512, isosimd::Ctidh512>();
    case 1024:
      return capi::if_built<1024, isosimd::Ctidh1024>();
    case 2048:
      return capi::if_built<2048, isosimd::Ctidh2048>();
    default:
      return nullptr;
  }
}
