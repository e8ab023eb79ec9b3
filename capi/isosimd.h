/* A C interface to CTIDH key exchange and SQIsign verification. It picks the fastest code for the
 * CPU when it is loaded.
 *
 * `set` is 511, 512, 1024, 2048 or 4096, with keys in the format of highctidh (secsidh for 4096),
 * or a tuned set such as ISOSIMD_CTIDH1024_TUNED.
 *
 * Every buffer comes with its size, which must be exact. An output may overlap any input, in whole
 * or in part. A function that fails overwrites its output, and any input that overlaps it. Keys
 * and shared secrets get random bytes that are no valid key, and anything else gets zeros. Any
 * function that returns a status may return ISOSIMD_OUT_OF_MEMORY. All may be called from any
 * thread with 128 KiB of stack, and in a forked child. */
#ifndef ISOSIMD_H
#define ISOSIMD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The compiler warns of a status that is ignored. */
#ifdef __GNUC__
#define ISOSIMD_CHECKED __attribute__((__warn_unused_result__))
#else
#define ISOSIMD_CHECKED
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
  ISOSIMD_NORM_TOO_LARGE = 10,
  ISOSIMD_UNKNOWN_SET = 100,
  ISOSIMD_NO_BACKEND = 101,
  ISOSIMD_NULL_POINTER = 102,
  ISOSIMD_OUT_OF_MEMORY = 103,
  ISOSIMD_OUTPUTS_OVERLAP = 104,
  ISOSIMD_UNKNOWN_TARGET = 105,
  ISOSIMD_NOT_VALIDATED = 106,
  ISOSIMD_BAD_PEM = 107,
  ISOSIMD_BAD_TEXT = 108,

  /* A SQIsign public key is malformed. */
  ISOSIMD_SQISIGN_KEY_WRONG_LENGTH = 201,
  ISOSIMD_SQISIGN_KEY_NOT_CANONICAL = 202,
  ISOSIMD_SQISIGN_KEY_SINGULAR = 203,
  /* A signature is malformed. */
  ISOSIMD_SQISIGN_SIGNATURE_WRONG_LENGTH = 204,
  ISOSIMD_SQISIGN_SIGNATURE_NOT_CANONICAL = 205,
  ISOSIMD_SQISIGN_SIGNATURE_OUT_OF_RANGE = 206,
  ISOSIMD_SQISIGN_SIGNATURE_WRONG_SIGN = 207,
  ISOSIMD_SQISIGN_SIGNATURE_SINGULAR = 208,
  /* Both are well formed, but the signature is false. */
  ISOSIMD_SQISIGN_NO_BASIS = 209,
  ISOSIMD_SQISIGN_BAD_CHALLENGE_KERNEL = 210,
  ISOSIMD_SQISIGN_BAD_RESPONSE = 211,
  ISOSIMD_SQISIGN_HASH_MISMATCH = 212
};

/* The release of the library that is linked, as "MAJOR.MINOR.PATCH". */
const char* isosimd_version(void);

/* A sentence for a status. */
const char* isosimd_describe(int status);

/* The code in use: "avx512ifma", "avx512f", "avx2", "sve512" or "portable". It is the fastest that
 * this CPU runs and that has failed no known-answer test; each set takes one on its first use. The
 * environment variable ISOSIMD_MAX_TARGET, set to one of these, rules out the faster ones. If there
 * is none, or if that variable holds anything else, this is "" and every call fails with the
 * cause. */
const char* isosimd_target(void);

/* ---- Parameter sets ---- */

/* Faster key spaces over the primes of 512, 1024 and 2048. Each is built in with that set, and has
 * its public keys, so one side of an exchange can use it alone. Its secret keys are its own, and so
 * is its name in PEM. */
enum {
  ISOSIMD_CTIDH512_TUNED = 10512,
  ISOSIMD_CTIDH1024_TUNED = 11024,
  ISOSIMD_CTIDH2048_TUNED = 12048
};

/* ISOSIMD_OK if calls on this set can work, and otherwise why not. */
ISOSIMD_CHECKED int isosimd_ctidh_check_set(int set);

/* Sizes in bytes, or 0 for a set that is not built in. Shared secrets are as long as public keys.
 */
size_t isosimd_ctidh_secret_key_size(int set);
size_t isosimd_ctidh_public_key_size(int set);

/* The items that a thread works on at once, and the fewest for which that beats single calls. */
size_t isosimd_ctidh_lanes(int set);
size_t isosimd_ctidh_smallest_group(int set);

/* ---- Secret keys ---- */

/* Draws a secret key from the operating system's generator. */
ISOSIMD_CHECKED int isosimd_ctidh_generate(int set, uint8_t* secret_key, size_t secret_key_size);

/* The same key for the same 32 bytes, in every release. */
ISOSIMD_CHECKED int isosimd_ctidh_from_seed(int set, uint8_t* secret_key, size_t secret_key_size,
                                            const uint8_t* seed, size_t seed_size);

/* Fills the buffer and returns 0, or returns anything else to end the call. */
typedef int (*isosimd_random_source)(uint8_t* buffer, size_t size, void* context);

/* The key that highctidh would generate from the same random bytes, which are read in the same
 * portions. A source that fails, or whose bytes keep being rejected, gives
 * ISOSIMD_RANDOM_SOURCE_FAILED. */
ISOSIMD_CHECKED int isosimd_ctidh_generate_like_highctidh(int set, uint8_t* secret_key,
                                                          size_t secret_key_size,
                                                          isosimd_random_source source,
                                                          void* context);

/* Whether these bytes are a secret key. Every function that takes one checks it too. */
ISOSIMD_CHECKED int isosimd_ctidh_check_secret_key(int set, const uint8_t* secret_key,
                                                   size_t secret_key_size);

/* ---- Exchanges on bytes ---- */

/* The public key of a secret key. */
ISOSIMD_CHECKED int isosimd_ctidh_public_key(int set, uint8_t* public_key, size_t public_key_size,
                                             const uint8_t* secret_key, size_t secret_key_size);

/* Validates the peer's public key and derives the shared curve. Put that through a key-derivation
 * function before use. */
ISOSIMD_CHECKED int isosimd_ctidh_derive(int set, uint8_t* shared, size_t shared_size,
                                         const uint8_t* secret_key, size_t secret_key_size,
                                         const uint8_t* public_key, size_t public_key_size);

/* SHAKE256 of each shared secret in `shared`, at the same length: what highctidh's `dh` gives. */
ISOSIMD_CHECKED int isosimd_ctidh_hash(int set, uint8_t* hashed, size_t hashed_size,
                                       const uint8_t* shared, size_t shared_size);

/* ---- Validated keys ---- */

/* A public key that is known to be valid, so that it is checked once and used many times. Only the
 * functions here may fill one. It can be copied and needs no freeing, but is no storage format.
 * One that is zeroed, or belongs to a set with another prime, gives ISOSIMD_NOT_VALIDATED.
 * Equal keys fill it with equal bytes. */
typedef struct isosimd_curve { /* NOLINT(readability-identifier-naming) */
  uint8_t opaque[1032];
} isosimd_curve;

/* Checks that the bytes are a public key. */
ISOSIMD_CHECKED int isosimd_ctidh_validate(int set, isosimd_curve* curve, const uint8_t* public_key,
                                           size_t public_key_size);

/* The base curve, whose bytes are all zero. Blinding it gives a secret key's own public key. */
ISOSIMD_CHECKED int isosimd_ctidh_base(int set, isosimd_curve* curve);

/* The bytes of the key. */
ISOSIMD_CHECKED int isosimd_ctidh_encode(int set, uint8_t* public_key, size_t public_key_size,
                                         const isosimd_curve* curve);

/* As isosimd_ctidh_derive, without validating again. */
ISOSIMD_CHECKED int isosimd_ctidh_agree(int set, uint8_t* shared, size_t shared_size,
                                        const uint8_t* secret_key, size_t secret_key_size,
                                        const isosimd_curve* peer);

/* The same action, with a result that is a public key. */
ISOSIMD_CHECKED int isosimd_ctidh_blind(int set, isosimd_curve* blinded, const uint8_t* secret_key,
                                        size_t secret_key_size, const isosimd_curve* curve);

/* ---- Batches ----
 *
 * `count` items across the SIMD lanes and `threads` threads (0: every core). The buffers hold their
 * items back to back. `secret_keys` may also hold one key for all, and `curve_count` is `count`, or
 * 1 for one curve for all. A bad key sets its own entry in `statuses` and gets an unusable result,
 * but affects no other item. The function returns ISOSIMD_OK if every item succeeded, and otherwise
 * the first failure. `statuses` must not overlap the output.
 *
 * `statuses` and an output of curves have no size argument. They are written only if another
 * argument confirms `count`: `curve_count`, or the size of a buffer of public keys or shared
 * secrets. In isosimd_ctidh_blind_batch the size of `secret_keys` confirms it too. */

ISOSIMD_CHECKED int isosimd_ctidh_public_key_batch(int set, size_t count, int* statuses,
                                                   uint8_t* public_keys, size_t public_keys_size,
                                                   const uint8_t* secret_keys,
                                                   size_t secret_keys_size, unsigned threads);

ISOSIMD_CHECKED int isosimd_ctidh_derive_batch(int set, size_t count, int* statuses,
                                               uint8_t* shared, size_t shared_size,
                                               const uint8_t* secret_keys, size_t secret_keys_size,
                                               const uint8_t* public_keys, size_t public_keys_size,
                                               unsigned threads);

ISOSIMD_CHECKED int isosimd_ctidh_validate_batch(int set, size_t count, int* statuses,
                                                 isosimd_curve* curves, const uint8_t* public_keys,
                                                 size_t public_keys_size, unsigned threads);

ISOSIMD_CHECKED int isosimd_ctidh_agree_batch(int set, size_t count, int* statuses, uint8_t* shared,
                                              size_t shared_size, const uint8_t* secret_keys,
                                              size_t secret_keys_size, const isosimd_curve* peers,
                                              size_t curve_count, unsigned threads);

ISOSIMD_CHECKED int isosimd_ctidh_blind_batch(int set, size_t count, int* statuses,
                                              isosimd_curve* blinded, const uint8_t* secret_keys,
                                              size_t secret_keys_size, const isosimd_curve* curves,
                                              size_t curve_count, unsigned threads);

/* ---- Serving requests ----
 *
 * Any number of threads make single calls, and those that have to wait share the lanes. An idle
 * batcher has the latency of a single call, and a busy one the throughput of a batch. It has no
 * thread of its own. */

typedef struct isosimd_batcher isosimd_batcher; /* NOLINT(readability-identifier-naming) */

/* At most `threads` groups compute at once (0: one for every core). */
ISOSIMD_CHECKED int isosimd_batcher_new(isosimd_batcher** batcher, int set, unsigned threads);

/* Frees a batcher on which no call is under way. A null pointer is ignored. */
void isosimd_batcher_free(isosimd_batcher* batcher);

/* Each is like the isosimd_ctidh_ function of that name. */
ISOSIMD_CHECKED int isosimd_batcher_validate(isosimd_batcher* batcher, isosimd_curve* curve,
                                             const uint8_t* public_key, size_t public_key_size);
ISOSIMD_CHECKED int isosimd_batcher_public_key(isosimd_batcher* batcher, uint8_t* public_key,
                                               size_t public_key_size, const uint8_t* secret_key,
                                               size_t secret_key_size);
ISOSIMD_CHECKED int isosimd_batcher_derive(isosimd_batcher* batcher, uint8_t* shared,
                                           size_t shared_size, const uint8_t* secret_key,
                                           size_t secret_key_size, const uint8_t* public_key,
                                           size_t public_key_size);
ISOSIMD_CHECKED int isosimd_batcher_agree(isosimd_batcher* batcher, uint8_t* shared,
                                          size_t shared_size, const uint8_t* secret_key,
                                          size_t secret_key_size, const isosimd_curve* peer);
ISOSIMD_CHECKED int isosimd_batcher_blind(isosimd_batcher* batcher, isosimd_curve* blinded,
                                          const uint8_t* secret_key, size_t secret_key_size,
                                          const isosimd_curve* curve);

/* ---- The class group, for public exponents ---- */

/* p is 2^twos * (the product of the primes) - 1. There are as many primes as a secret key has
 * bytes, in ascending order. */
ISOSIMD_CHECKED int isosimd_ctidh_primes(int set, uint32_t* primes, size_t prime_count, int* twos);

/* The quadratic twist. */
ISOSIMD_CHECKED int isosimd_ctidh_twist(int set, isosimd_curve* twisted,
                                        const isosimd_curve* curve);

/* A limit on a vector's L1 norm, the sum of its absolute values. Each unit costs an isogeny. */
enum { ISOSIMD_DEFAULT_MAX_NORM = 65536 };

/* Acts with `count` vectors, stored back to back, each with one exponent for each prime. The time
 * reveals the exponents. `curve_count` is `count`, or 1 for one curve for all. `results` is written
 * only if `exponent_count` is `count` times the number of primes. If a vector's norm exceeds
 * ISOSIMD_DEFAULT_MAX_NORM, the whole call fails at once with ISOSIMD_NORM_TOO_LARGE. */
ISOSIMD_CHECKED int isosimd_ctidh_act_batch_vartime(int set, size_t count, isosimd_curve* results,
                                                    const int32_t* exponents, size_t exponent_count,
                                                    const isosimd_curve* curves, size_t curve_count,
                                                    unsigned threads);

/* The same, with your own limit on the norm. */
ISOSIMD_CHECKED int isosimd_ctidh_act_batch_limited_vartime(
    int set, size_t count, isosimd_curve* results, const int32_t* exponents, size_t exponent_count,
    const isosimd_curve* curves, size_t curve_count, unsigned threads, uint64_t max_norm);

/* ---- Secret keys as text, in constant time ---- */

enum { ISOSIMD_HEX = 0, ISOSIMD_BASE64 = 1 };

/* Checks the key, and writes it in lower-case hexadecimal or padded base64 (RFC 4648). For a key of
 * n bytes the text has 2 * n or (n + 2) / 3 * 4 characters, and is not null-terminated. */
ISOSIMD_CHECKED int isosimd_ctidh_secret_key_to_text(int set, int encoding, char* text,
                                                     size_t text_size, const uint8_t* secret_key,
                                                     size_t secret_key_size);

/* Reads and checks the key. White space may surround the text and break its lines. Hexadecimal may
 * have either letter case and spaces between its bytes, and base64 may lack its padding. Too few or
 * too many digits give ISOSIMD_WRONG_LENGTH, and other faults of the text ISOSIMD_BAD_TEXT. Unless
 * `cause` is null, a failure writes a null-terminated message there, cut to `cause_size` bytes. */
ISOSIMD_CHECKED int isosimd_ctidh_secret_key_from_text(int set, int encoding, uint8_t* secret_key,
                                                       size_t secret_key_size, const char* text,
                                                       size_t text_size, char* cause,
                                                       size_t cause_size);

/* ---- PEM, as hpqc writes it ---- */

enum { ISOSIMD_PUBLIC_KEY = 0, ISOSIMD_SECRET_KEY = 1 };

/* The length of the text for that kind of key. The text is not null-terminated. */
size_t isosimd_ctidh_pem_size(int set, int kind);

/* Checks the key, and writes it. */
ISOSIMD_CHECKED int isosimd_ctidh_to_pem(int set, int kind, char* text, size_t text_size,
                                         const uint8_t* key, size_t key_size);

/* Reads and checks the first key of that kind whose BEGIN marker starts a line. Unless `cause` is
 * null, a failure writes a null-terminated message there, cut to `cause_size` bytes. Every message
 * fits 200 bytes. */
ISOSIMD_CHECKED int isosimd_ctidh_from_pem(int set, int kind, uint8_t* key, size_t key_size,
                                           const char* text, size_t text_size, char* cause,
                                           size_t cause_size);

/* ---- SQIsign ----
 *
 * Verification of version 3.0, of NIST's third round. There is no signing. `level` is 1, 3 or 5,
 * and counts as a parameter set. Any bytes of any length get a status, and only ISOSIMD_OK means
 * that a signature is valid. All inputs are public, so these calls take variable time. Anyone can
 * turn a valid signature into another for the same message: never use one as an identifier. */

/* ISOSIMD_OK if calls on this level can work, and otherwise why not. */
ISOSIMD_CHECKED int isosimd_sqisign_check_level(int level);

/* Sizes in bytes, or 0 for a level that is not built in. */
size_t isosimd_sqisign_public_key_size(int level);
size_t isosimd_sqisign_signature_size(int level);

/* The items that a thread works on at once, and the fewest for which that beats single calls. */
size_t isosimd_sqisign_lanes(int level);
size_t isosimd_sqisign_smallest_group(int level);

/* Why the bytes are malformed, or ISOSIMD_OK. These only read the encoding, and verify nothing.
 * Every function that verifies makes the same checks. */
ISOSIMD_CHECKED int isosimd_sqisign_check_public_key(int level, const uint8_t* public_key,
                                                     size_t public_key_size);
ISOSIMD_CHECKED int isosimd_sqisign_check_signature(int level, const uint8_t* signature,
                                                    size_t signature_size);

/* ISOSIMD_OK if the key's owner signed the message, and otherwise the first condition to fail. */
ISOSIMD_CHECKED int isosimd_sqisign_verify(int level, const uint8_t* public_key,
                                           size_t public_key_size, const uint8_t* message,
                                           size_t message_size, const uint8_t* signature,
                                           size_t signature_size);

/* The arguments of one verification. */
typedef struct isosimd_signed_message { /* NOLINT(readability-identifier-naming) */
  const uint8_t* public_key;
  size_t public_key_size;
  const uint8_t* message;
  size_t message_size;
  const uint8_t* signature;
  size_t signature_size;
} isosimd_signed_message;

/* Verifies `count` items across the SIMD lanes and `threads` threads (0: every core). Each gets its
 * own entry in `statuses`, and affects no other item. If the whole call fails, every entry gets the
 * cause. The function returns ISOSIMD_OK if every item is valid, and otherwise the first failure.
 */
ISOSIMD_CHECKED int isosimd_sqisign_verify_batch(int level, size_t count, int* statuses,
                                                 const isosimd_signed_message* items,
                                                 unsigned threads);

/* Verifies NIST's signed message, which is a signature and then its message, and copies the message
 * out. `message_size` is `signed_message_size` less the size of a signature. */
ISOSIMD_CHECKED int isosimd_sqisign_open(int level, uint8_t* message, size_t message_size,
                                         const uint8_t* public_key, size_t public_key_size,
                                         const uint8_t* signed_message, size_t signed_message_size);

/* The same for each level, as NIST's `crypto_sign_open`. They return 0 and set `*mlen`, or return
 * -1 for any failure and set it to 0. Two sizes cannot be checked: `pk` must be a whole key, and
 * `m` must have room for the message. */
ISOSIMD_CHECKED int isosimd_sqisign1_crypto_sign_open(unsigned char* m, unsigned long long* mlen,
                                                      const unsigned char* sm,
                                                      unsigned long long smlen,
                                                      const unsigned char* pk);
ISOSIMD_CHECKED int isosimd_sqisign3_crypto_sign_open(unsigned char* m, unsigned long long* mlen,
                                                      const unsigned char* sm,
                                                      unsigned long long smlen,
                                                      const unsigned char* pk);
ISOSIMD_CHECKED int isosimd_sqisign5_crypto_sign_open(unsigned char* m, unsigned long long* mlen,
                                                      const unsigned char* sm,
                                                      unsigned long long smlen,
                                                      const unsigned char* pk);

/* As isosimd_batcher and its functions, for verifications. */
/* NOLINTNEXTLINE(readability-identifier-naming) */
typedef struct isosimd_sqisign_batcher isosimd_sqisign_batcher;

ISOSIMD_CHECKED int isosimd_sqisign_batcher_new(isosimd_sqisign_batcher** batcher, int level,
                                                unsigned threads);
void isosimd_sqisign_batcher_free(isosimd_sqisign_batcher* batcher);
ISOSIMD_CHECKED int isosimd_sqisign_batcher_verify(isosimd_sqisign_batcher* batcher,
                                                   const uint8_t* public_key,
                                                   size_t public_key_size, const uint8_t* message,
                                                   size_t message_size, const uint8_t* signature,
                                                   size_t signature_size);

#ifdef __cplusplus
}
#endif

#endif
