/* A C interface to CTIDH that picks the fastest code for the CPU when it is loaded.
 *
 * `set` is 511, 512, 1024, 2048 or 4096, with the bytes of highctidh or, for the last, secsidh.
 * Every buffer comes with its size, which must be exact. An output may overlap any input, in whole
 * or in part. A function that fails zeroes its output, and so an input that lies there.
 * All functions may be called from any thread, and in a forked child. */
#ifndef ISOSIMD_H
#define ISOSIMD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the functions return. */
enum {
  ISOSIMD_OK = 0,
  ISOSIMD_WRONG_LENGTH = 1,
  ISOSIMD_NOT_CANONICAL = 2,
  ISOSIMD_SINGULAR_CURVE = 3,
  ISOSIMD_NOT_SUPERSINGULAR = 4,
  ISOSIMD_OUTSIDE_KEY_SPACE = 5,
  ISOSIMD_LENGTH_MISMATCH = 6,
  ISOSIMD_RANDOM_SOURCE_FAILED = 7,
  ISOSIMD_UNKNOWN_SET = 100,
  ISOSIMD_NO_BACKEND = 101,
  ISOSIMD_NULL_POINTER = 102,
  ISOSIMD_OUT_OF_MEMORY = 103,
  ISOSIMD_OUTPUTS_OVERLAP = 104,
  ISOSIMD_UNKNOWN_TARGET = 105,
  ISOSIMD_NOT_VALIDATED = 106,
  ISOSIMD_BAD_PEM = 107
};

/* A sentence for a status. */
const char* isosimd_describe(int status);

/* The code in use: "avx512ifma", "avx512f", "avx2", "sve512" or "portable". It is the fastest that
 * this CPU runs and that passes a known-answer test. The environment variable ISOSIMD_MAX_TARGET,
 * set to one of these, rules out the faster ones. If there is none, or if that variable holds
 * anything else, this is "" and every call fails with the cause. */
const char* isosimd_target(void);

/* ---- Parameter sets ---- */

/* ISOSIMD_OK if calls on this set can work, and otherwise why not. */
int isosimd_ctidh_check_set(int set);

/* Sizes in bytes, or 0 for a set that is not built in. Shared secrets are as long as public keys.
 */
size_t isosimd_ctidh_secret_key_size(int set);
size_t isosimd_ctidh_public_key_size(int set);

/* The items that a thread works on at once, and the fewest for which that beats single calls. */
size_t isosimd_ctidh_lanes(int set);
size_t isosimd_ctidh_smallest_group(int set);

/* ---- Secret keys ---- */

/* Draws a secret key from the operating system's generator. */
int isosimd_ctidh_generate(int set, uint8_t* secret_key, size_t secret_key_size);

/* The same key for the same 32 bytes, in every release. */
int isosimd_ctidh_from_seed(int set, uint8_t* secret_key, size_t secret_key_size,
                            const uint8_t* seed, size_t seed_size);

/* Fills the buffer and returns 0, or returns anything else to end the call. */
typedef int (*isosimd_random_source)(uint8_t* buffer, size_t size, void* context);

/* The key that highctidh makes of the same stream of bytes, after the same requests. A source that
 * fails or is stuck gives ISOSIMD_RANDOM_SOURCE_FAILED. */
int isosimd_ctidh_generate_like_highctidh(int set, uint8_t* secret_key, size_t secret_key_size,
                                          isosimd_random_source source, void* context);

/* Whether these bytes are a secret key. Every function that takes one checks it too. */
int isosimd_ctidh_check_secret_key(int set, const uint8_t* secret_key, size_t secret_key_size);

/* ---- Exchanges on bytes ---- */

/* The public key of a secret key. */
int isosimd_ctidh_public_key(int set, uint8_t* public_key, size_t public_key_size,
                             const uint8_t* secret_key, size_t secret_key_size);

/* Validates the peer's public key and derives the shared curve. Put that through a key-derivation
 * function before use. */
int isosimd_ctidh_derive(int set, uint8_t* shared, size_t shared_size, const uint8_t* secret_key,
                         size_t secret_key_size, const uint8_t* public_key, size_t public_key_size);

/* SHAKE256 of each shared secret in `shared`, at the same length: what highctidh's `dh` gives. */
int isosimd_ctidh_hash(int set, uint8_t* hashed, size_t hashed_size, const uint8_t* shared,
                       size_t shared_size);

/* ---- Validated keys ---- */

/* A public key that is known to be valid, so that it is checked once and used many times. Only the
 * functions here may fill one. It can be copied and needs no freeing, but is no storage format.
 * One that is zeroed, or is of a set with other curves, gives ISOSIMD_NOT_VALIDATED. */
typedef struct isosimd_curve { /* NOLINT(readability-identifier-naming) */
  uint8_t opaque[1032];
} isosimd_curve;

/* Checks that the bytes are a public key. */
int isosimd_ctidh_validate(int set, isosimd_curve* curve, const uint8_t* public_key,
                           size_t public_key_size);

/* The public key 0. Blinding it gives a secret key's own public key. */
int isosimd_ctidh_base(int set, isosimd_curve* curve);

/* The bytes of the key. */
int isosimd_ctidh_encode(int set, uint8_t* public_key, size_t public_key_size,
                         const isosimd_curve* curve);

/* As isosimd_ctidh_derive, without validating again. */
int isosimd_ctidh_agree(int set, uint8_t* shared, size_t shared_size, const uint8_t* secret_key,
                        size_t secret_key_size, const isosimd_curve* peer);

/* The same action, with a result that is a public key. */
int isosimd_ctidh_blind(int set, isosimd_curve* blinded, const uint8_t* secret_key,
                        size_t secret_key_size, const isosimd_curve* curve);

/* ---- Batches ----
 *
 * `count` items across the SIMD lanes and `threads` threads (0: every core). The buffers hold their
 * items back to back. `secret_keys` may also hold one key for all, and `curve_count` is `count`, or
 * 1 for the same. A bad key gives its own entry in `statuses` and a zeroed result, and disturbs no
 * other item. The function returns ISOSIMD_OK only if every item succeeded, and otherwise the first
 * failure. `statuses` must not overlap the output. If no buffer of public keys, shared secrets or
 * secret keys bears `count` out, neither `statuses` nor an output of curves is touched. */

int isosimd_ctidh_public_key_batch(int set, size_t count, int* statuses, uint8_t* public_keys,
                                   size_t public_keys_size, const uint8_t* secret_keys,
                                   size_t secret_keys_size, unsigned threads);

int isosimd_ctidh_derive_batch(int set, size_t count, int* statuses, uint8_t* shared,
                               size_t shared_size, const uint8_t* secret_keys,
                               size_t secret_keys_size, const uint8_t* public_keys,
                               size_t public_keys_size, unsigned threads);

int isosimd_ctidh_validate_batch(int set, size_t count, int* statuses, isosimd_curve* curves,
                                 const uint8_t* public_keys, size_t public_keys_size,
                                 unsigned threads);

int isosimd_ctidh_agree_batch(int set, size_t count, int* statuses, uint8_t* shared,
                              size_t shared_size, const uint8_t* secret_keys,
                              size_t secret_keys_size, const isosimd_curve* peers,
                              size_t curve_count, unsigned threads);

int isosimd_ctidh_blind_batch(int set, size_t count, int* statuses, isosimd_curve* blinded,
                              const uint8_t* secret_keys, size_t secret_keys_size,
                              const isosimd_curve* curves, size_t curve_count, unsigned threads);

/* ---- Serving requests ----
 *
 * Any number of threads make single calls, and those that have to wait share the lanes. An idle
 * batcher has the latency of a single call, and a busy one the throughput of a batch. It has no
 * thread of its own. */

typedef struct isosimd_batcher isosimd_batcher; /* NOLINT(readability-identifier-naming) */

/* At most `threads` groups compute at once (0: one for every core). */
int isosimd_batcher_new(isosimd_batcher** batcher, int set, unsigned threads);

/* No call may be under way. A null pointer is ignored. */
void isosimd_batcher_free(isosimd_batcher* batcher);

/* Each is like the isosimd_ctidh_ function of that name. */
int isosimd_batcher_validate(isosimd_batcher* batcher, isosimd_curve* curve,
                             const uint8_t* public_key, size_t public_key_size);
int isosimd_batcher_public_key(isosimd_batcher* batcher, uint8_t* public_key,
                               size_t public_key_size, const uint8_t* secret_key,
                               size_t secret_key_size);
int isosimd_batcher_derive(isosimd_batcher* batcher, uint8_t* shared, size_t shared_size,
                           const uint8_t* secret_key, size_t secret_key_size,
                           const uint8_t* public_key, size_t public_key_size);
int isosimd_batcher_agree(isosimd_batcher* batcher, uint8_t* shared, size_t shared_size,
                          const uint8_t* secret_key, size_t secret_key_size,
                          const isosimd_curve* peer);
int isosimd_batcher_blind(isosimd_batcher* batcher, isosimd_curve* blinded,
                          const uint8_t* secret_key, size_t secret_key_size,
                          const isosimd_curve* curve);

/* ---- The class group, for public exponents ---- */

/* p is 2^twos * (the product of the primes) - 1. There are as many primes as a secret key has
 * bytes, in ascending order. */
int isosimd_ctidh_primes(int set, uint32_t* primes, size_t prime_count, int* twos);

/* The quadratic twist. */
int isosimd_ctidh_twist(int set, isosimd_curve* twisted, const isosimd_curve* curve);

/* Acts with `count` vectors of an exponent for each prime, which lie back to back. The time reveals
 * the exponents. `curve_count` is `count`, or 1 for the same. If `exponent_count` does not bear
 * `count` out, `results` is not touched. */
int isosimd_ctidh_act_batch_vartime(int set, size_t count, isosimd_curve* results,
                                    const int32_t* exponents, size_t exponent_count,
                                    const isosimd_curve* curves, size_t curve_count,
                                    unsigned threads);

/* ---- PEM, as hpqc writes it ---- */

enum { ISOSIMD_PUBLIC_KEY = 0, ISOSIMD_SECRET_KEY = 1 };

/* The length of the text for that kind of key. No null ends it. */
size_t isosimd_ctidh_pem_size(int set, int kind);

/* Checks the key, and writes it. */
int isosimd_ctidh_to_pem(int set, int kind, char* text, size_t text_size, const uint8_t* key,
                         size_t key_size);

/* The first key of that kind in the text, checked. Unless `cause` is null, a failure puts there a
 * sentence that ends in a null, and is cut to `cause_size` bytes. */
int isosimd_ctidh_from_pem(int set, int kind, uint8_t* key, size_t key_size, const char* text,
                           size_t text_size, char* cause, size_t cause_size);

#ifdef __cplusplus
}
#endif

#endif
