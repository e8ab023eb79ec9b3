/* A C interface to CTIDH that picks the fastest code for the CPU when it is loaded.
 *
 * `set` is 511, 512, 1024 or 2048. Keys and shared secrets have the bytes of highctidh. Every
 * buffer comes with its size, which must be exact. An output may overlap any input, in whole
 * or in part. A function that fails zeroes its output, and so an input that lies there.
 * All functions may be called from any thread. */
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
  ISOSIMD_UNKNOWN_TARGET = 105
};

/* A sentence for a status. */
const char* isosimd_describe(int status);

/* The code in use: "avx512ifma", "avx512f", "avx2" or "portable". It is the fastest that this CPU
 * runs, that loads and that passes a known-answer test. The environment variable
 * ISOSIMD_MAX_TARGET, set to one of these, rules out the faster ones. If there is none, or if that
 * variable holds anything else, this is "" and every call fails with the cause. */
const char* isosimd_target(void);

/* Sizes in bytes, or 0 for a set that is not built in. Shared secrets are as long as public keys.
 */
size_t isosimd_ctidh_secret_key_size(int set);
size_t isosimd_ctidh_public_key_size(int set);

/* Draws a secret key from the operating system's generator. */
int isosimd_ctidh_generate(int set, uint8_t* secret_key, size_t secret_key_size);

/* The public key of a secret key. */
int isosimd_ctidh_public_key(int set, uint8_t* public_key, size_t public_key_size,
                             const uint8_t* secret_key, size_t secret_key_size);

/* Validates the peer's public key and derives the shared curve. Put that through a key-derivation
 * function before use. */
int isosimd_ctidh_derive(int set, uint8_t* shared, size_t shared_size, const uint8_t* secret_key,
                         size_t secret_key_size, const uint8_t* public_key, size_t public_key_size);

/* `count` exchanges across the SIMD lanes and `threads` threads (0: every core). The buffers hold
 * their items back to back; `secret_keys` may also hold one key for all. A bad key gives its own
 * entry in `statuses` and a zero secret, and disturbs no other item. The result is ISOSIMD_OK only
 * if every item succeeded, and otherwise the first failure. `statuses` must not overlap
 * `shared`. It stays untouched if neither `shared` nor `public_keys` holds `count` items. */
int isosimd_ctidh_derive_batch(int set, size_t count, int* statuses, uint8_t* shared,
                               size_t shared_size, const uint8_t* secret_keys,
                               size_t secret_keys_size, const uint8_t* public_keys,
                               size_t public_keys_size, unsigned threads);

#ifdef __cplusplus
}
#endif

#endif
