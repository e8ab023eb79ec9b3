/* The calls on validated keys, seeds, batchers, PEM and public exponents, and what they refuse. */
#include <isosimd.h>
#include <stdio.h>
#include <string.h>

enum { set = 512, secret_size = 74, key_size = 64, items = 5 };

static int failures;
static uint8_t secrets[items][secret_size], keys[items][key_size], shared[items][key_size];
static isosimd_curve curves[items];

static void expect(int actual, int expected, int line) {
  if (actual == expected) return;
  printf("line %d: %d, not %d\n", line, actual, expected);
  ++failures;
}
#define EXPECT(actual, expected) expect((actual), (expected), __LINE__)
#define OK(call) EXPECT(call, ISOSIMD_OK)
#define SAME(a, b) EXPECT(memcmp(a, b, sizeof(a)), 0)

static int counting_source(uint8_t* buffer, size_t size, void* context) {
  uint64_t* state = context;
  for (size_t i = 0; i < size; ++i)
    buffer[i] = (uint8_t)((*state = *state * 6364136223846793005U + 1) >> 56);
  return 0;
}

/* Stuck, and with a context it fails at once. */
static int bad_source(uint8_t* buffer, size_t size, void* context) {
  memset(buffer, 0, size);
  return context != NULL;
}

static void secret_keys(void) {
  uint8_t seed[32] = {0}, key[secret_size];
  const uint8_t zeros[secret_size] = {0};
  for (; seed[0] < items; ++seed[0])
    OK(isosimd_ctidh_from_seed(set, secrets[seed[0]], secret_size, seed, 32));
  EXPECT(isosimd_ctidh_from_seed(set, key, secret_size, seed, 31), ISOSIMD_WRONG_LENGTH);

  uint64_t state = 0;
  OK(isosimd_ctidh_generate_like_highctidh(set, key, secret_size, counting_source, &state));
  OK(isosimd_ctidh_check_secret_key(set, key, secret_size));
  key[0] = 100;
  EXPECT(isosimd_ctidh_check_secret_key(set, key, secret_size), ISOSIMD_OUTSIDE_KEY_SPACE);
  EXPECT(isosimd_ctidh_generate_like_highctidh(set, key, secret_size, bad_source, &state),
         ISOSIMD_RANDOM_SOURCE_FAILED);
  EXPECT(isosimd_ctidh_generate_like_highctidh(set, key, secret_size, bad_source, NULL),
         ISOSIMD_RANDOM_SOURCE_FAILED);
  SAME(key, zeros);
}

static void batches(void) {
  int statuses[items];
  uint8_t bytes[items][key_size];
  isosimd_curve blinded[items];
  OK(isosimd_ctidh_public_key_batch(set, items, statuses, keys[0], sizeof keys, secrets[0],
                                    sizeof secrets, 0));
  OK(isosimd_ctidh_validate_batch(set, items, statuses, curves, keys[0], sizeof keys, 0));
  OK(isosimd_ctidh_agree_batch(set, items, statuses, shared[0], sizeof shared, secrets[0],
                               secret_size, curves, items, 0));
  OK(isosimd_ctidh_blind_batch(set, items, statuses, blinded, secrets[0], sizeof secrets, curves, 1,
                               0));
  for (int i = 0; i < items; ++i) OK(isosimd_ctidh_encode(set, bytes[i], key_size, &blinded[i]));
  SAME(bytes, shared);

  bytes[3][0] ^= 1;
  EXPECT(isosimd_ctidh_validate_batch(set, items, statuses, blinded, bytes[0], sizeof bytes, 1),
         ISOSIMD_NOT_SUPERSINGULAR);
  EXPECT(statuses[2] + statuses[4], ISOSIMD_OK);
  EXPECT(isosimd_ctidh_agree(set, bytes[0], key_size, secrets[0], secret_size, &blinded[3]),
         ISOSIMD_NOT_VALIDATED);
  EXPECT(isosimd_ctidh_encode(1024, bytes[0], 128, &blinded[2]), ISOSIMD_NOT_VALIDATED);

  OK(isosimd_ctidh_hash(set, bytes[0], sizeof bytes, shared[0], sizeof shared));
  OK(isosimd_ctidh_hash(set, bytes[0], key_size, shared[4], key_size));
  SAME(bytes[0], bytes[4]);
  EXPECT(memcmp(bytes[4], shared[4], key_size) != 0, 1);
}

static void single_calls(void) {
  isosimd_batcher* batcher = NULL;
  isosimd_curve curve;
  uint8_t bytes[key_size];
  EXPECT(isosimd_batcher_new(&batcher, 7, 0), ISOSIMD_UNKNOWN_SET);
  EXPECT(isosimd_batcher_validate(batcher, &curve, keys[1], key_size), ISOSIMD_NULL_POINTER);
  OK(isosimd_batcher_new(&batcher, set, 0));
  OK(isosimd_batcher_public_key(batcher, bytes, key_size, secrets[1], secret_size));
  SAME(bytes, keys[1]);
  OK(isosimd_batcher_derive(batcher, bytes, key_size, secrets[1], secret_size, keys[0], key_size));
  SAME(bytes, shared[1]);
  OK(isosimd_batcher_validate(batcher, &curve, keys[0], key_size));
  OK(isosimd_batcher_agree(batcher, bytes, key_size, secrets[2], secret_size, &curve));
  SAME(bytes, shared[2]);

  OK(isosimd_ctidh_base(set, &curve));
  OK(isosimd_batcher_blind(batcher, &curve, secrets[3], secret_size, &curve));
  OK(isosimd_ctidh_blind(set, &curve, secrets[0], secret_size, &curve));
  OK(isosimd_ctidh_encode(set, bytes, key_size, &curve));
  SAME(bytes, shared[3]);
  isosimd_batcher_free(batcher);
}

static void pem(void) {
  char text[400], cause[200];
  uint8_t key[secret_size];
  const size_t size = isosimd_ctidh_pem_size(set, ISOSIMD_SECRET_KEY);
  OK(isosimd_ctidh_to_pem(set, ISOSIMD_SECRET_KEY, text, size, secrets[0], secret_size));
  OK(isosimd_ctidh_from_pem(set, ISOSIMD_SECRET_KEY, key, secret_size, text, size, NULL, 0));
  SAME(key, secrets[0]);
  EXPECT(isosimd_ctidh_from_pem(set, ISOSIMD_PUBLIC_KEY, key, key_size, text, size, cause,
                                sizeof cause),
         ISOSIMD_BAD_PEM);
  EXPECT(strstr(cause, "another type of key") != NULL, 1);
}

static void class_group(void) {
  uint32_t primes[secret_size];
  int32_t exponents[secret_size];
  int twos = 0;
  isosimd_curve curve;
  OK(isosimd_ctidh_primes(set, primes, secret_size, &twos));
  EXPECT(twos, 2);
  EXPECT((int)primes[secret_size - 1], 587);
  for (int i = 0; i < secret_size; ++i) exponents[i] = 128 - (secrets[2][i] ^ 128);
  OK(isosimd_ctidh_base(set, &curve));
  OK(isosimd_ctidh_act_batch_vartime(set, 1, &curve, exponents, secret_size, &curve, 1, 1));
  OK(isosimd_ctidh_twist(set, &curve, &curve));
  SAME(curve.opaque, curves[2].opaque);
  EXPECT(isosimd_ctidh_act_batch_vartime(set, 9, &curve, exponents, secret_size, &curve, 1, 1),
         ISOSIMD_WRONG_LENGTH);
}

int main(void) {
  secret_keys();
  batches();
  single_calls();
  pem();
  class_group();
  return failures != 0;
}
