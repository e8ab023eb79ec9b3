/* A program that ignores a failure gets no key that works, and no secret that another can predict.
 * Link it with -rdynamic. */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming): glibc names it. */
#include <errno.h>
#include <string.h>
#include <sys/random.h>

#include "require.h"

enum { set = 512, secret_size = 74, key_size = 64, items = 3 };

static uint8_t secret[secret_size], keys[items][key_size];
static int has_entropy = 1;

int getentropy(void* buffer, size_t size) {
  errno = EIO;
  return has_entropy && getrandom(buffer, size, 0) == (ssize_t)size ? 0 : -1;
}

static int is_spoilt_secret_key(const uint8_t* key) {
  return isosimd_ctidh_check_secret_key(set, key, secret_size) == ISOSIMD_OUTSIDE_KEY_SPACE;
}

/* It is no public key, and differs widely from all that this function has seen. */
static int is_spoilt(const uint8_t* bytes) {
  static uint8_t seen[40][key_size];
  static int count = 1; /* The first is all zeros. */
  isosimd_curve curve;
  for (int other = 0; other < count; ++other) {
    int alike = 0;
    for (int i = 0; i < key_size; ++i) alike += bytes[i] == seen[other][i];
    if (alike > key_size / 4) return 0;
  }
  memcpy(seen[count++], bytes, key_size);
  return isosimd_ctidh_validate(set, &curve, bytes, key_size) == ISOSIMD_NOT_CANONICAL;
}

static void single_calls(void) {
  uint8_t key[secret_size], out[key_size];
  const uint8_t ordinary[key_size] = {1};
  isosimd_curve curve;
  /* Each call finds a working key in its output. */
  memcpy(key, secret, secret_size);
  REQUIRE(isosimd_ctidh_generate(7, key, secret_size) && is_spoilt_secret_key(key));
  memcpy(key, secret, secret_size);
  REQUIRE(isosimd_ctidh_from_seed(set, key, secret_size, out, 31) && is_spoilt_secret_key(key));
  memcpy(key, secret, secret_size);
  REQUIRE(isosimd_ctidh_secret_key_from_text(set, ISOSIMD_HEX, key, secret_size, "g", 1, NULL, 0));
  REQUIRE(is_spoilt_secret_key(key));
  memcpy(key, secret, secret_size);
  REQUIRE(isosimd_ctidh_from_pem(set, ISOSIMD_SECRET_KEY, key, secret_size, "", 0, NULL, 0));
  REQUIRE(is_spoilt_secret_key(key));
  REQUIRE(isosimd_ctidh_public_key(set, out, key_size, key, secret_size) && is_spoilt(out));
  for (int again = 0; again < 2; ++again) {
    REQUIRE(isosimd_ctidh_derive(set, out, key_size, secret, secret_size, ordinary, key_size));
    REQUIRE(is_spoilt(out));
  }
  REQUIRE(isosimd_ctidh_hash(set, out, key_size, ordinary, key_size - 1) && is_spoilt(out));
  REQUIRE(isosimd_batcher_public_key(NULL, out, key_size, secret, secret_size) && is_spoilt(out));

  REQUIRE(isosimd_ctidh_base(set, &curve) == ISOSIMD_OK);
  REQUIRE(isosimd_ctidh_validate(set, &curve, ordinary, key_size));
  REQUIRE(isosimd_ctidh_encode(set, out, key_size, &curve) && is_spoilt(out));
  REQUIRE(isosimd_ctidh_agree(set, out, key_size, secret, secret_size, &curve) && is_spoilt(out));
}

static int derive_batch(int* statuses, uint8_t* shared, size_t size) {
  return isosimd_ctidh_derive_batch(set, items, statuses, shared, items * key_size, secret, size,
                                    keys[0], sizeof keys, 1);
}

static void batches(void) {
  int statuses[items], both[items * key_size / sizeof(int)];
  uint8_t shared[items][key_size];
  keys[0][0] = keys[2][0] = 1;
  REQUIRE(derive_batch(statuses, shared[0], secret_size) == ISOSIMD_NOT_SUPERSINGULAR);
  REQUIRE(is_spoilt(shared[0]) && statuses[1] == ISOSIMD_OK && is_spoilt(shared[2]));
  REQUIRE(derive_batch(statuses, shared[0], 1) == ISOSIMD_WRONG_LENGTH);
  for (int i = 0; i < items; ++i) REQUIRE(is_spoilt(shared[i]));
  REQUIRE(derive_batch(both, (uint8_t*)both, secret_size) == ISOSIMD_OUTPUTS_OVERLAP);
  for (int i = 0; i < items; ++i) REQUIRE(both[i] != ISOSIMD_OK);
  REQUIRE(is_spoilt((uint8_t*)both));
}

static void fail_for_entropy(uint8_t* out) {
  REQUIRE(isosimd_ctidh_public_key(set, out, key_size, secret, secret_size) ==
          ISOSIMD_RANDOM_SOURCE_FAILED);
}

/* The results still differ from call to call, and between a parent and its child. */
static void without_entropy(void) {
  uint8_t key[secret_size], out[key_size];
  int ends[2];
  has_entropy = 0;
  memcpy(key, secret, secret_size);
  REQUIRE(isosimd_ctidh_generate(set, key, secret_size) && is_spoilt_secret_key(key));
  REQUIRE(pipe(ends) == 0);
  if (fork() == 0) {
    fail_for_entropy(out);
    _exit(write(ends[1], out, key_size) != key_size);
  }
  REQUIRE(close(ends[1]) == 0 && read(ends[0], out, key_size) == key_size && is_spoilt(out));
  for (int again = 0; again < 2; ++again) {
    fail_for_entropy(out);
    REQUIRE(is_spoilt(out));
  }
}

int main(void) {
  REQUIRE(isosimd_ctidh_generate(set, secret, secret_size) == ISOSIMD_OK);
  single_calls();
  batches();
  without_entropy();
  return 0;
}
