// The functions of isosimd.h that validate and act. Each is one `Job`, run directly or by a
// batcher.
#include <isosimd/core/detail/workspace.hpp>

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

/// How a job is computed: directly on up to `threads` threads, or by a batcher.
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

/// The arguments of a call. Each item's curve comes from `encoded` or from `validated`; with
/// neither, it is the base curve. If there are `secrets`, they act on those curves. The results go
/// to `curves` if it is set, and otherwise to `bytes`.
struct Job {
  std::size_t count = 1;
  Output bytes{};
  std::optional<isosimd_curve*> curves{};
  std::optional<Input> secrets{};
  std::optional<Input> encoded{};
  std::optional<std::span<const isosimd_curve>> validated{};

  /// Whether the size of some buffer confirms `count`. The statuses and the output curves have no
  /// size argument, so they are written only if one does.
  [[nodiscard]] bool confirms_count(const Implementation* code) const {
    const auto fits = [&](std::size_t size) {
      return (!curves && holds(bytes, count, size)) || (encoded && holds(*encoded, count, size));
    };
    if (code == nullptr) return fits(64) || fits(128) || fits(256) || fits(512);
    return fits(code->public_key_size) || (validated && validated->size() == count) ||
           (curves && secrets && holds(*secrets, count, code->secret_key_size));
  }

  [[nodiscard]] int check(const Implementation& code) const {
    if (any_null(secrets.value_or(Input()), encoded.value_or(Input())) ||
        (validated && any_null(*validated))) {
      return ISOSIMD_NULL_POINTER;
    }
    const bool fits = confirms_count(&code) &&
                      (curves || holds(bytes, count, code.public_key_size)) &&
                      (!encoded || holds(*encoded, count, code.public_key_size)) &&
                      (!validated || validated->size() == count || validated->size() == 1) &&
                      (!secrets || holds(*secrets, count, code.secret_key_size) ||
                       holds(*secrets, 1, code.secret_key_size));
    return fits ? ISOSIMD_OK : ISOSIMD_WRONG_LENGTH;
  }

  /// The curve that an item starts from, or null if its `isosimd_curve` has a wrong tag.
  [[nodiscard]] const std::uint8_t* start(const Implementation& code, std::size_t item) const {
    if (encoded) return &(*encoded)[item * code.public_key_size];
    if (validated) return CurveFormat(code).read((*validated)[item % validated->size()]);
    return zeros.opaque;
  }

  /// Writes nothing until it has read all of its inputs.
  int run(const Implementation& code, Engine& engine, unsigned threads,
          std::span<int> statuses) const {
    const std::size_t size = code.public_key_size;
    std::vector<int> verdicts(count, ISOSIMD_OK);
    isosimd::detail::SecretVector<std::uint8_t> results(count * size);
    std::vector<Action> actions;
    if (encoded) engine.validate(verdicts, *encoded, threads);

    for (std::size_t i = 0; i < count; ++i) {
      const std::uint8_t* const curve = start(code, i);
      if (curve == nullptr) verdicts[i] = ISOSIMD_NOT_VALIDATED;
      if (secrets) {
        const std::size_t length = code.secret_key_size;
        const Input secret = secrets->subspan(i * length % secrets->size(), length);
        if (const int fault = key_space(code).check_secret_key(secret)) verdicts[i] = fault;
        if (verdicts[i] == ISOSIMD_OK)
          actions.push_back({secret.data(), curve, &results[i * size]});
      } else if (verdicts[i] == ISOSIMD_OK) {
        std::copy_n(curve, size, &results[i * size]);
      }
    }
    if (const int fault = actions.empty() ? ISOSIMD_OK : engine.act(actions, threads)) return fault;

    std::ranges::copy(verdicts, statuses.begin());
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint8_t* const result = &results[i * size];
      if (curves) {
        (*curves)[i] = {};
        if (verdicts[i] == ISOSIMD_OK) CurveFormat(code).write((*curves)[i], result);
      } else if (verdicts[i] == ISOSIMD_OK) {
        isosimd::detail::copy_secret(&bytes[i * size], result, size);
      } else {
        spoil(bytes.subspan(i * size, size));
      }
    }
    return ISOSIMD_OK;
  }
};

bool overlap(Input a, Input b) {
  const auto start = [](Input span) { return reinterpret_cast<std::uintptr_t>(span.data()); };
  return std::max(start(a), start(b)) < std::min(start(a) + a.size(), start(b) + b.size());
}

/// `known` is the confirmed length of the statuses and the output curves: `job.count`, or 0.
int run(const Runner& runner, const Job& job, int* first_status, std::size_t known) {
  const std::span statuses(first_status, known);
  const ZeroedOutput curves = bytes_of(job.curves.value_or(nullptr), job.curves ? known : 0);
  const Output output = job.curves ? Output(curves) : job.bytes;
  const bool overlaps = overlap(bytes_of(first_status, known), output);
  const auto body = [&](const Implementation& code) -> int {
    if (any_null(statuses)) return ISOSIMD_NULL_POINTER;
    if (overlaps) return ISOSIMD_OUTPUTS_OVERLAP;
    if (const int fault = job.check(code)) return fault;
    const auto own = runner.engine == nullptr ? code.direct_engine() : nullptr;
    return job.run(code, own ? *own : *runner.engine, runner.threads, statuses);
  };
  int status = job.curves ? call(runner.set, curves, body) : call(runner.set, job.bytes, body);
  if (runner.is_null) status = ISOSIMD_NULL_POINTER;
  if (status != ISOSIMD_OK) {
    if (!any_null(statuses)) std::ranges::fill(statuses, status);
    // The statuses were just written over the results, which made those predictable. So spoil them
    // again. Spoilt bytes never read as ISOSIMD_OK.
    if (overlaps && !any_null(job.bytes)) spoil(job.bytes);
    return status;
  }
  return first_failure(statuses);
}

int run_batch(const Runner& runner, int* statuses, const Job& job) {
  return run(runner, job, statuses,
             job.confirms_count(choice().implementation(runner.set)) ? job.count : 0);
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
  return call(set, bytes_of(batcher, 1), [&](const Implementation& code) {
    *batcher = new isosimd_batcher{set, code.batching_engine(threads)};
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
