// The functions of isosimd.h that compute no group action: sets, secret keys, hashes and PEM.
#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/simd/detail/hash_in_place.hpp>

#include <cstdio>

#include "call.hpp"
#include "sqisign_status.hpp"
#include "status.hpp"

using namespace capi;

namespace {

bool is_kind(int kind) { return kind == ISOSIMD_PUBLIC_KEY || kind == ISOSIMD_SECRET_KEY; }

/// The check that PEM leaves to the target. A secret key needs none.
int validate(const Implementation& code, int kind, Input key) {
  if (kind == ISOSIMD_SECRET_KEY) return ISOSIMD_OK;
  if (key.size() != code.public_key_size) return ISOSIMD_WRONG_LENGTH;
  int status = ISOSIMD_OK;
  code.direct_engine()->validate({&status, 1}, key, 1);
  return status;
}

}  // namespace

const char* isosimd_version() { return ISOSIMD_VERSION; }

const char* isosimd_describe(int status) {
  switch (status) {
    case ISOSIMD_OK:
      return "Success.";
    case ISOSIMD_NOT_SUPERSINGULAR:
      return "The public key is not a supersingular curve, or is one that no action reaches.";
    case ISOSIMD_NORM_TOO_LARGE:
      return describe(isosimd::Error::norm_too_large).data();
    case ISOSIMD_UNKNOWN_SET:
      return "The parameter set is unknown, or was not built.";
    case ISOSIMD_NO_BACKEND:
      return "None of the library's targets passes its self-test on this CPU.";
    case ISOSIMD_UNKNOWN_TARGET:
      return "ISOSIMD_MAX_TARGET must be portable, avx2, avx512f, avx512ifma or sve512.";
    case ISOSIMD_NULL_POINTER:
      return "An argument is a null pointer.";
    case ISOSIMD_OUT_OF_MEMORY:
      return "Memory ran out.";
    case ISOSIMD_OUTPUTS_OVERLAP:
      return "The statuses and the results overlap.";
    case ISOSIMD_NOT_VALIDATED:
      return "The isosimd_curve does not come from a successful call on this parameter set.";
    case ISOSIMD_BAD_PEM:
      return "The text is not the PEM of such a key, or the kind of key is unknown.";
    case ISOSIMD_BAD_TEXT:
      return "The text is not in that encoding, or the encoding is unknown.";
    default:
      // The sentences are string literals, so they end in a null.
      if (status >= ISOSIMD_SQISIGN_KEY_WRONG_LENGTH && status <= ISOSIMD_SQISIGN_HASH_MISMATCH)
        return describe(static_cast<isosimd::Verdict>(status - verdict_offset)).data();
      if (status < ISOSIMD_WRONG_LENGTH || status > ISOSIMD_RANDOM_SOURCE_FAILED)
        return "The status is unknown.";
      return describe(static_cast<isosimd::Error>(status - ISOSIMD_WRONG_LENGTH)).data();
  }
}

int isosimd_ctidh_check_set(int set) {
  return call(set, {}, [](const Implementation&) { return ISOSIMD_OK; });
}

size_t isosimd_ctidh_secret_key_size(int set) {
  return fact_of(set, &Implementation::secret_key_size);
}
size_t isosimd_ctidh_public_key_size(int set) {
  return fact_of(set, &Implementation::public_key_size);
}
size_t isosimd_ctidh_lanes(int set) { return fact_of(set, &Implementation::lanes); }
size_t isosimd_ctidh_smallest_group(int set) {
  return fact_of(set, &Implementation::smallest_group);
}

int isosimd_ctidh_generate(int set, uint8_t* secret_key, size_t secret_key_size) {
  isosimd::SecretBytes<32> seed;
  if (isosimd::SystemRandom()(seed))
    return isosimd_ctidh_from_seed(set, secret_key, secret_key_size, seed.data(), seed.size());
  return call(set, {secret_key, secret_key_size},
              [](const Implementation&) { return ISOSIMD_RANDOM_SOURCE_FAILED; });
}

int isosimd_ctidh_from_seed(int set, uint8_t* secret_key, size_t secret_key_size,
                            const uint8_t* seed, size_t seed_size) {
  const Output key(secret_key, secret_key_size);
  const Input input(seed, seed_size);
  return call(set, key, [&](const Implementation& code) -> int {
    if (any_null(input)) return ISOSIMD_NULL_POINTER;
    if (key.size() != code.secret_key_size || input.size() != 32) return ISOSIMD_WRONG_LENGTH;
    return key_space(code).from_seed(key, input.first<32>());
  });
}

int isosimd_ctidh_generate_like_highctidh(int set, uint8_t* secret_key, size_t secret_key_size,
                                          isosimd_random_source source, void* context) {
  const Output key(secret_key, secret_key_size);
  return call(set, key, [&](const Implementation& code) -> int {
    if (source == nullptr) return ISOSIMD_NULL_POINTER;
    if (key.size() != code.secret_key_size) return ISOSIMD_WRONG_LENGTH;
    return key_space(code).from_source(key, source, context);
  });
}

int isosimd_ctidh_check_secret_key(int set, const uint8_t* secret_key, size_t secret_key_size) {
  const Input key(secret_key, secret_key_size);
  return call(set, {}, [&](const Implementation& code) -> int {
    return any_null(key) ? ISOSIMD_NULL_POINTER : key_space(code).check_secret_key(key);
  });
}

int isosimd_ctidh_hash(int set, uint8_t* hashed, size_t hashed_size, const uint8_t* shared,
                       size_t shared_size) {
  const Output output(hashed, hashed_size);
  const Input input(shared, shared_size);
  return call(set, output, [&](const Implementation& code) -> int {
    const std::size_t size = code.public_key_size;
    if (any_null(input)) return ISOSIMD_NULL_POINTER;
    if (input.size() != output.size() || input.size() % size != 0) return ISOSIMD_WRONG_LENGTH;
    if (!input.empty()) std::memmove(output.data(), input.data(), input.size());
    for (std::size_t at = 0; at < output.size(); at += size)
      isosimd::detail::hash_in_place(output.subspan(at, size));
    return ISOSIMD_OK;
  });
}

int isosimd_ctidh_base(int set, isosimd_curve* curve) {
  return call(set, bytes_of(curve, 1), [&](const Implementation& code) {
    CurveFormat(code).write(*curve, zeros.opaque);
    return ISOSIMD_OK;
  });
}

int isosimd_ctidh_encode(int set, uint8_t* public_key, size_t public_key_size,
                         const isosimd_curve* curve) {
  return call(set, {public_key, public_key_size}, [&](const Implementation& code) -> int {
    if (curve == nullptr) return ISOSIMD_NULL_POINTER;
    if (public_key_size != code.public_key_size) return ISOSIMD_WRONG_LENGTH;
    const std::uint8_t* bytes = CurveFormat(code).read(*curve);
    if (bytes == nullptr) return ISOSIMD_NOT_VALIDATED;
    std::memmove(public_key, bytes, public_key_size);
    return ISOSIMD_OK;
  });
}

size_t isosimd_ctidh_pem_size(int set, int kind) {
  const Implementation* code = choice().implementation(set);
  return code != nullptr && is_kind(kind) ? key_space(*code).pem_size[kind] : 0;
}

int isosimd_ctidh_to_pem(int set, int kind, char* text, size_t text_size, const uint8_t* key,
                         size_t key_size) {
  const Input input(key, key_size);
  return call(set, bytes_of(text, text_size), [&](const Implementation& code) -> int {
    if (any_null(input)) return ISOSIMD_NULL_POINTER;
    if (!is_kind(kind)) return ISOSIMD_BAD_PEM;
    if (text_size != key_space(code).pem_size[kind]) return ISOSIMD_WRONG_LENGTH;
    if (const int fault = validate(code, kind, input)) return fault;
    return key_space(code).to_pem[kind]({text, text_size}, input);
  });
}

int isosimd_ctidh_from_pem(int set, int kind, uint8_t* key, size_t key_size, const char* text,
                           size_t text_size, char* cause, size_t cause_size) {
  const Output output(key, key_size);
  const std::span input(text, text_size);
  const std::span sentence(cause, cause != nullptr ? cause_size : 0);
  bool has_sentence = false;
  const int status = call(set, output, [&](const Implementation& code) -> int {
    if (any_null(input)) return ISOSIMD_NULL_POINTER;
    if (!is_kind(kind)) return ISOSIMD_BAD_PEM;
    const bool is_secret = kind == ISOSIMD_SECRET_KEY;
    if (key_size != (is_secret ? code.secret_key_size : code.public_key_size))
      return ISOSIMD_WRONG_LENGTH;
    const int verdict = key_space(code).from_pem[kind](output, {text, text_size}, sentence);
    has_sentence = verdict != ISOSIMD_OK;
    return has_sentence ? verdict : validate(code, kind, output);
  });
  if (status != ISOSIMD_OK && !has_sentence)
    static_cast<void>(std::snprintf(cause, sentence.size(), "%s", isosimd_describe(status)));
  return status;
}
