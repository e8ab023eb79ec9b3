/* Once the caller has erased its secrets, no piece of them is left in memory or in a register. */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming): glibc names it. */
#include <isosimd.h>
#include <stdio.h>

#include "../support/own_memory.h"

enum { set = 512, secret_size = 74, key_size = 64, items = 5, hex_size = 2 * secret_size };

static uint8_t secret[secret_size], peers[items][key_size], shared[items][key_size];
static char text[400];
static size_t text_size;
static int statuses[items];
static isosimd_curve curve;
static isosimd_batcher* batcher;

static int generate(void) { return isosimd_ctidh_generate(set, secret, secret_size); }
static int check(void) { return isosimd_ctidh_check_secret_key(set, secret, secret_size); }
static int public_key(void) {
  return isosimd_ctidh_public_key(set, peers[0], key_size, secret, secret_size);
}
static int blind(void) { return isosimd_ctidh_blind(set, &curve, secret, secret_size, &curve); }
static int derive(void) {
  return isosimd_ctidh_derive(set, shared[0], key_size, secret, secret_size, peers[0], key_size);
}
static int agree(void) {
  return isosimd_ctidh_agree(set, shared[0], key_size, secret, secret_size, &curve);
}
static int derive_batch(void) {
  return isosimd_ctidh_derive_batch(set, items, statuses, shared[0], sizeof shared, secret,
                                    secret_size, peers[0], sizeof peers, 2);
}
static int batcher_agree(void) {
  return isosimd_batcher_agree(batcher, shared[0], key_size, secret, secret_size, &curve);
}
static int hash(void) {
  return derive() || isosimd_ctidh_hash(set, shared[1], key_size, shared[0], key_size);
}
static int to_pem(void) {
  text_size = isosimd_ctidh_pem_size(set, ISOSIMD_SECRET_KEY);
  return isosimd_ctidh_to_pem(set, ISOSIMD_SECRET_KEY, text, text_size, secret, secret_size);
}
static int from_pem(void) {
  return to_pem() || isosimd_ctidh_from_pem(set, ISOSIMD_SECRET_KEY, secret, secret_size, text,
                                            text_size, NULL, 0);
}
static int from_hex(void) {
  return isosimd_ctidh_secret_key_to_text(set, ISOSIMD_HEX, text, hex_size, secret, secret_size) ||
         isosimd_ctidh_secret_key_from_text(set, ISOSIMD_HEX, secret, secret_size, text, hex_size,
                                            NULL, 0);
}

/* Far below the frames of the search, which would overwrite what the call leaves. */
__attribute__((noinline)) static int call_deep(int (*call)(void)) {
  volatile char gap[16384];
  gap[0] = 0;
  const int status = generate() || call();
  return raise(SIGUSR1) || status || gap[0];
}

/* `result` is a secret that the call writes. */
static int leaves_traces(const char* name, int (*call)(void), const void* result) {
  static uint8_t masked_key[secret_size], masked_result[key_size];
  if (call_deep(call) != 0) return printf("%s fails\n", name), 1;
  mask_secret(masked_key, secret, secret_size);
  mask_secret(masked_result, result, key_size);
  if (count_pieces(masked_result, key_size) == 0) return puts("the search finds nothing"), 1;
  explicit_bzero(secret, sizeof secret);
  explicit_bzero(shared, sizeof shared);
  explicit_bzero(text, sizeof text);
  const int pieces = count_pieces(masked_key, secret_size) + count_pieces(masked_result, key_size);
  if (pieces != 0) printf("%s leaves %d pieces\n", name, pieces);
  return pieces != 0;
}
#define LEAVES_TRACES(call, result) leaves_traces(#call, call, result)

int main(void) {
  save_registers_on_signal();
  if (isosimd_ctidh_base(set, &curve) || isosimd_batcher_new(&batcher, set, 1)) return 1;
  int failures = LEAVES_TRACES(generate, secret);
  failures += LEAVES_TRACES(check, secret);
  failures += LEAVES_TRACES(public_key, secret);
  failures += LEAVES_TRACES(blind, secret);
  failures += LEAVES_TRACES(derive, shared[0]);
  failures += LEAVES_TRACES(agree, shared[0]);
  failures += LEAVES_TRACES(derive_batch, shared[items - 1]);
  failures += LEAVES_TRACES(batcher_agree, shared[0]);
  failures += LEAVES_TRACES(hash, shared[0]);
  failures += LEAVES_TRACES(hash, shared[1]);
  failures += LEAVES_TRACES(to_pem, text + 48);
  failures += LEAVES_TRACES(from_pem, text + 48);
  failures += LEAVES_TRACES(from_hex, text);
  return failures != 0;
}
