// The functions of isosimd.h: they check their arguments and call the backend that suits the CPU.
#include <isosimd/core/result.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

#include "backend.hpp"
#include "isosimd.h"
#include "loader.hpp"

namespace capi {
namespace {

// At load time, while a relative path to this library still means what it did.
const Loaded loaded = load();

const Backend* backend_of(int set) { return loaded.find != nullptr ? loaded.find(set) : nullptr; }

template <class... Spans>
bool any_null(Spans... spans) {
  return ((spans.data() == nullptr && !spans.empty()) || ...);
}

/// Calls `body` with the backend of `set` if there is one, and zeroes `output` if that fails. A
/// backend reads all of its inputs before it writes, so they may overlap the output.
template <class Body>
int call(int set, Output output, Body body) noexcept {
  if (any_null(output)) return ISOSIMD_NULL_POINTER;
  int status = loaded.find != nullptr ? ISOSIMD_UNKNOWN_SET : loaded.status;
  try {
    if (const Backend* backend = backend_of(set)) status = body(*backend);
  } catch (const std::bad_alloc&) {
    status = ISOSIMD_OUT_OF_MEMORY;
  }
  if (status != ISOSIMD_OK) std::ranges::fill(output, 0);
  return status;
}

bool holds(Input buffer, std::size_t count, std::size_t item_size) {
  return buffer.size() % item_size == 0 && buffer.size() / item_size == count;
}

/// Whether a buffer's size bears `count` out. If none does, nothing says how long `statuses` is.
bool confirms(int set, std::size_t count, Input shared, Input peers) {
  const auto fits = [&](std::size_t size) {
    return holds(shared, count, size) || holds(peers, count, size);
  };
  const Backend* backend = backend_of(set);
  return backend != nullptr ? fits(backend->public_key_size) : fits(64) || fits(128) || fits(256);
}

bool overlap(std::span<const std::byte> a, std::span<const std::byte> b) {
  const auto start = [](auto span) { return reinterpret_cast<std::uintptr_t>(span.data()); };
  return std::max(start(a), start(b)) < std::min(start(a) + a.size(), start(b) + b.size());
}

}  // namespace
}  // namespace capi

using namespace capi;

const char* isosimd_describe(int status) {
  switch (status) {
    case ISOSIMD_OK:
      return "Success.";
    case ISOSIMD_UNKNOWN_SET:
      return "The parameter set is unknown, or was not built.";
    case ISOSIMD_NO_BACKEND:
      return "No libisosimd-TARGET.so beside libisosimd.so loads on this CPU and passes its "
             "self-test.";
    case ISOSIMD_UNKNOWN_TARGET:
      return "ISOSIMD_MAX_TARGET must be portable, avx2, avx512f or avx512ifma.";
    case ISOSIMD_NULL_POINTER:
      return "A buffer is a null pointer.";
    case ISOSIMD_OUT_OF_MEMORY:
      return "Memory ran out.";
    case ISOSIMD_OUTPUTS_OVERLAP:
      return "The statuses and the shared secrets overlap.";
    default:
      if (status < ISOSIMD_WRONG_LENGTH || status > ISOSIMD_RANDOM_SOURCE_FAILED)
        return "The status is unknown.";
      // The sentences are string literals, so they end in a null.
      return describe(static_cast<isosimd::Error>(status - ISOSIMD_WRONG_LENGTH)).data();
  }
}

const char* isosimd_target() { return loaded.target; }

size_t isosimd_ctidh_secret_key_size(int set) {
  const Backend* backend = backend_of(set);
  return backend != nullptr ? backend->secret_key_size : 0;
}

size_t isosimd_ctidh_public_key_size(int set) {
  const Backend* backend = backend_of(set);
  return backend != nullptr ? backend->public_key_size : 0;
}

int isosimd_ctidh_generate(int set, uint8_t* secret_key, size_t secret_key_size) {
  const Output output(secret_key, secret_key_size);
  return call(set, output, [&](const Backend& backend) -> int {
    if (output.size() != backend.secret_key_size) return ISOSIMD_WRONG_LENGTH;
    return backend.generate(output);
  });
}

int isosimd_ctidh_public_key(int set, uint8_t* public_key, size_t public_key_size,
                             const uint8_t* secret_key, size_t secret_key_size) {
  const Output output(public_key, public_key_size);
  const Input secret(secret_key, secret_key_size);
  return call(set, output, [&](const Backend& backend) -> int {
    if (any_null(secret)) return ISOSIMD_NULL_POINTER;
    if (output.size() != backend.public_key_size) return ISOSIMD_WRONG_LENGTH;
    return backend.public_key(output, secret);
  });
}

int isosimd_ctidh_derive(int set, uint8_t* shared, size_t shared_size, const uint8_t* secret_key,
                         size_t secret_key_size, const uint8_t* public_key,
                         size_t public_key_size) {
  int status = ISOSIMD_OK;
  return isosimd_ctidh_derive_batch(set, 1, &status, shared, shared_size, secret_key,
                                    secret_key_size, public_key, public_key_size, 1);
}

int isosimd_ctidh_derive_batch(int set, size_t count, int* statuses, uint8_t* shared,
                               size_t shared_size, const uint8_t* secret_keys,
                               size_t secret_keys_size, const uint8_t* public_keys,
                               size_t public_keys_size, unsigned threads) {
  const Output output(shared, shared_size);
  const Input secrets(secret_keys, secret_keys_size);
  const Input peers(public_keys, public_keys_size);
  const std::span<int> verdicts(statuses, confirms(set, count, output, peers) ? count : 0);
  const bool collide = overlap(std::as_bytes(verdicts), std::as_bytes(output));
  const int status = call(set, output, [&](const Backend& backend) -> int {
    if (any_null(verdicts, secrets, peers)) return ISOSIMD_NULL_POINTER;
    if (collide) return ISOSIMD_OUTPUTS_OVERLAP;
    if (!holds(output, count, backend.public_key_size) ||
        !holds(peers, count, backend.public_key_size) ||
        !(holds(secrets, count, backend.secret_key_size) ||
          holds(secrets, 1, backend.secret_key_size))) {
      return ISOSIMD_WRONG_LENGTH;
    }
    return backend.derive_batch(verdicts, output, secrets, peers, threads);
  });
  if (status != ISOSIMD_OK) {
    if (!any_null(verdicts)) std::ranges::fill(verdicts, status);
    return status;
  }
  const auto failure = std::ranges::find_if(verdicts, [](int item) { return item != ISOSIMD_OK; });
  return failure != verdicts.end() ? *failure : ISOSIMD_OK;
}
