// The functions of isosimd.h that validate and act. Each is one `Job`, run directly or by a
// batcher.
#include <isosimd/detail/core/workspace.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "call.hpp"

struct isosimd_batcher {
  int set;
  std::unique_ptr<capi::Engine> engine;
};

namespace capi {
namespace {

/// Who computes: a set on so many threads, or a batcher.
struct Runner {
  Runner(int number, unsigned limit = 1) : set(number), threads(limit) {}
  Runner(isosimd_batcher* batcher)
      : set(batcher != nullptr ? batcher->set : 0),
        engine(batcher != nullptr ? batcher->engine.get() : nullptr),
        is_null(batcher == nullptr) {}

  int set;
  unsigned threads = 1;
  Engine* engine = nullptr;
  bool is_null = false;
};

/// Items that start from `encoded` keys, or else from `validated` ones, or else from the base
/// curve. If there are `secrets`, they act on those. The results go to `curves`, or else to
/// `bytes`.
struct Job {
  std::size_t count = 1;
  Output bytes{};
  std::optional<isosimd_curve*> curves{};
  std::optional<Input> secrets{};
  std::optional<Input> encoded{};
  std::optional<std::span<const isosimd_curve>> validated{};

  /// Whether a buffer's size bears `count` out. If none does, nothing says how long the arrays are.
  [[nodiscard]] bool confirms_count(const Backend* backend) const {
    const auto fits = [&](std::size_t size) {
      return (!curves && holds(bytes, count, size)) || (encoded && holds(*encoded, count, size));
    };
    if (backend == nullptr) return fits(64) || fits(128) || fits(256) || fits(512);
    return fits(backend->public_key_size) || (validated && validated->size() == count) ||
           (curves && secrets && holds(*secrets, count, backend->secret_key_size));
  }

  [[nodiscard]] int check(const Backend& backend) const {
    if (any_null(secrets.value_or(Input()), encoded.value_or(Input())) ||
        (validated && any_null(*validated))) {
      return ISOSIMD_NULL_POINTER;
    }
    const bool fits = confirms_count(&backend) &&
                      (curves || holds(bytes, count, backend.public_key_size)) &&
                      (!encoded || holds(*encoded, count, backend.public_key_size)) &&
                      (!validated || validated->size() == count || validated->size() == 1) &&
                      (!secrets || holds(*secrets, count, backend.secret_key_size) ||
                       holds(*secrets, 1, backend.secret_key_size));
    return fits ? ISOSIMD_OK : ISOSIMD_WRONG_LENGTH;
  }

  /// Null for a curve that is not sealed.
  [[nodiscard]] const std::uint8_t* start(const Backend& backend, std::size_t item) const {
    if (encoded) return &(*encoded)[item * backend.public_key_size];
    if (validated) return Sealed(backend).open((*validated)[item % validated->size()]);
    return zeros.opaque;
  }

  /// Writes nothing until it has read all of its inputs.
  int run(const Backend& backend, Engine& engine, unsigned threads, std::span<int> statuses) const {
    const std::size_t size = backend.public_key_size;
    std::vector<int> verdicts(count, ISOSIMD_OK);
    isosimd::detail::SecretVector<std::uint8_t> results(count * size);
    std::vector<Action> actions;
    if (encoded) engine.validate(verdicts, *encoded, threads);

    for (std::size_t i = 0; i < count; ++i) {
      const std::uint8_t* const curve = start(backend, i);
      if (curve == nullptr) verdicts[i] = ISOSIMD_NOT_VALIDATED;
      if (secrets) {
        const std::size_t length = backend.secret_key_size;
        const Input secret = secrets->subspan(i * length % secrets->size(), length);
        if (const int fault = backend.check_secret_key(secret)) verdicts[i] = fault;
        if (verdicts[i] == ISOSIMD_OK)
          actions.push_back({secret.data(), curve, &results[i * size]});
      } else if (verdicts[i] == ISOSIMD_OK) {
        std::copy_n(curve, size, &results[i * size]);
      }
    }
    if (const int fault = actions.empty() ? ISOSIMD_OK : engine.act(actions, threads)) return fault;

    std::ranges::copy(verdicts, statuses.begin());
    if (!curves) std::ranges::copy(results, bytes.begin());
    for (std::size_t i = 0; curves && i < count; ++i) {
      (*curves)[i] = {};
      if (verdicts[i] == ISOSIMD_OK) Sealed(backend).fill((*curves)[i], &results[i * size]);
    }
    return ISOSIMD_OK;
  }
};

bool overlap(Input a, Input b) {
  const auto start = [](Input span) { return reinterpret_cast<std::uintptr_t>(span.data()); };
  return std::max(start(a), start(b)) < std::min(start(a) + a.size(), start(b) + b.size());
}

/// `known` is how many statuses and output curves there are known to be.
int run(const Runner& runner, const Job& job, int* first_status, std::size_t known) {
  const std::span statuses(first_status, known);
  const Output output = job.curves ? bytes_of(*job.curves, known) : job.bytes;
  int status = call(runner.set, output, [&](const Backend& backend) -> int {
    if (any_null(statuses)) return ISOSIMD_NULL_POINTER;
    if (overlap(bytes_of(first_status, known), output)) return ISOSIMD_OUTPUTS_OVERLAP;
    if (const int fault = job.check(backend)) return fault;
    const auto own = runner.engine == nullptr ? backend.direct_engine() : nullptr;
    return job.run(backend, own ? *own : *runner.engine, runner.threads, statuses);
  });
  if (runner.is_null) status = ISOSIMD_NULL_POINTER;
  if (status != ISOSIMD_OK) {
    if (!any_null(statuses)) std::ranges::fill(statuses, status);
    return status;
  }
  const auto failure = std::ranges::find_if(statuses, [](int item) { return item != ISOSIMD_OK; });
  return failure != statuses.end() ? *failure : ISOSIMD_OK;
}

int run_batch(const Runner& runner, int* statuses, const Job& job) {
  return run(runner, job, statuses,
             job.confirms_count(choice().backend(runner.set)) ? job.count : 0);
}

int run_one(const Runner& runner, const Job& job) {
  int status = ISOSIMD_OK;
  return run(runner, job, &status, 1);
}

int validate(const Runner& runner, isosimd_curve* curve, Input key) {
  return run_one(runner, {.curves = curve, .encoded = key});
}

int public_key(const Runner& runner, Output key, Input secret) {
  return run_one(runner, {.bytes = key, .secrets = secret});
}

int derive(const Runner& runner, Output shared, Input secret, Input peer) {
  return run_one(runner, {.bytes = shared, .secrets = secret, .encoded = peer});
}

int agree(const Runner& runner, Output shared, Input secret, const isosimd_curve* peer) {
  return run_one(runner, {.bytes = shared, .secrets = secret, .validated = std::span(peer, 1)});
}

int blind(const Runner& runner, isosimd_curve* blinded, Input secret, const isosimd_curve* curve) {
  return run_one(runner, {.curves = blinded, .secrets = secret, .validated = std::span(curve, 1)});
}

}  // namespace
}  // namespace capi

using namespace capi;

int isosimd_ctidh_validate(int set, isosimd_curve* curve, const uint8_t* public_key,
                           size_t public_key_size) {
  return validate(set, curve, {public_key, public_key_size});
}

int isosimd_ctidh_public_key(int set, uint8_t* public_key, size_t public_key_size,
                             const uint8_t* secret_key, size_t secret_key_size) {
  return capi::public_key(set, {public_key, public_key_size}, {secret_key, secret_key_size});
}

int isosimd_ctidh_derive(int set, uint8_t* shared, size_t shared_size, const uint8_t* secret_key,
                         size_t secret_key_size, const uint8_t* public_key,
                         size_t public_key_size) {
  return derive(set, {shared, shared_size}, {secret_key, secret_key_size},
                {public_key, public_key_size});
}

int isosimd_ctidh_agree(int set, uint8_t* shared, size_t shared_size, const uint8_t* secret_key,
                        size_t secret_key_size, const isosimd_curve* peer) {
  return agree(set, {shared, shared_size}, {secret_key, secret_key_size}, peer);
}

int isosimd_ctidh_blind(int set, isosimd_curve* blinded, const uint8_t* secret_key,
                        size_t secret_key_size, const isosimd_curve* curve) {
  return blind(set, blinded, {secret_key, secret_key_size}, curve);
}

int isosimd_ctidh_validate_batch(int set, size_t count, int* statuses, isosimd_curve* curves,
                                 const uint8_t* public_keys, size_t public_keys_size,
                                 unsigned threads) {
  return run_batch(
      {set, threads}, statuses,
      {.count = count, .curves = curves, .encoded = Input(public_keys, public_keys_size)});
}

int isosimd_ctidh_public_key_batch(int set, size_t count, int* statuses, uint8_t* public_keys,
                                   size_t public_keys_size, const uint8_t* secret_keys,
                                   size_t secret_keys_size, unsigned threads) {
  return run_batch({set, threads}, statuses,
                   {.count = count,
                    .bytes = {public_keys, public_keys_size},
                    .secrets = Input(secret_keys, secret_keys_size)});
}

int isosimd_ctidh_derive_batch(int set, size_t count, int* statuses, uint8_t* shared,
                               size_t shared_size, const uint8_t* secret_keys,
                               size_t secret_keys_size, const uint8_t* public_keys,
                               size_t public_keys_size, unsigned threads) {
  return run_batch({set, threads}, statuses,
                   {.count = count,
                    .bytes = {shared, shared_size},
                    .secrets = Input(secret_keys, secret_keys_size),
                    .encoded = Input(public_keys, public_keys_size)});
}

int isosimd_ctidh_agree_batch(int set, size_t count, int* statuses, uint8_t* shared,
                              size_t shared_size, const uint8_t* secret_keys,
                              size_t secret_keys_size, const isosimd_curve* peers,
                              size_t curve_count, unsigned threads) {
  return run_batch({set, threads}, statuses,
                   {.count = count,
                    .bytes = {shared, shared_size},
                    .secrets = Input(secret_keys, secret_keys_size),
                    .validated = std::span(peers, curve_count)});
}

int isosimd_ctidh_blind_batch(int set, size_t count, int* statuses, isosimd_curve* blinded,
                              const uint8_t* secret_keys, size_t secret_keys_size,
                              const isosimd_curve* curves, size_t curve_count, unsigned threads) {
  return run_batch({set, threads}, statuses,
                   {.count = count,
                    .curves = blinded,
                    .secrets = Input(secret_keys, secret_keys_size),
                    .validated = std::span(curves, curve_count)});
}

int isosimd_batcher_new(isosimd_batcher** batcher, int set, unsigned threads) {
  return call(set, bytes_of(batcher, 1), [&](const Backend& backend) {
    *batcher = new isosimd_batcher{set, backend.batching_engine(threads)};
    return ISOSIMD_OK;
  });
}

void isosimd_batcher_free(isosimd_batcher* batcher) { delete batcher; }

int isosimd_batcher_validate(isosimd_batcher* batcher, isosimd_curve* curve,
                             const uint8_t* public_key, size_t public_key_size) {
  return validate(batcher, curve, {public_key, public_key_size});
}

int isosimd_batcher_public_key(isosimd_batcher* batcher, uint8_t* public_key,
                               size_t public_key_size, const uint8_t* secret_key,
                               size_t secret_key_size) {
  return capi::public_key(batcher, {public_key, public_key_size}, {secret_key, secret_key_size});
}

int isosimd_batcher_derive(isosimd_batcher* batcher, uint8_t* shared, size_t shared_size,
                           const uint8_t* secret_key, size_t secret_key_size,
                           const uint8_t* public_key, size_t public_key_size) {
  return derive(batcher, {shared, shared_size}, {secret_key, secret_key_size},
                {public_key, public_key_size});
}

int isosimd_batcher_agree(isosimd_batcher* batcher, uint8_t* shared, size_t shared_size,
                          const uint8_t* secret_key, size_t secret_key_size,
                          const isosimd_curve* peer) {
  return agree(batcher, {shared, shared_size}, {secret_key, secret_key_size}, peer);
}

int isosimd_batcher_blind(isosimd_batcher* batcher, isosimd_curve* blinded,
                          const uint8_t* secret_key, size_t secret_key_size,
                          const isosimd_curve* curve) {
  return blind(batcher, blinded, {secret_key, secret_key_size}, curve);
}
