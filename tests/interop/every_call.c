/* The calls on validated keys, seeds, batchers, text and public exponents, and what they refuse. */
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
  EXPECT(isosimd_ctidh_check_secret_key(set, key, secret_size), ISOSIMD_OUTSIDE_KEY_SPACE);
}

/* One side of an exchange uses the tuned set, and the other its original. */
static void tuned_set(void) {
  const uint8_t seed[32] = {1};
  uint8_t tuned[secret_size], ours[key_size], theirs[key_size];
  isosimd_curve base, curve;
  OK(isosimd_ctidh_from_seed(ISOSIMD_CTIDH512_TUNED, tuned, secret_size, seed, 32));
  EXPECT(memcmp(tuned, secrets[1], secret_size) != 0, 1);
  OK(isosimd_ctidh_base(set, &base));
  OK(isosimd_ctidh_blind(ISOSIMD_CTIDH512_TUNED, &curve, tuned, secret_size, &base));
  OK(isosimd_ctidh_agree(set, theirs, key_size, secrets[0], secret_size, &curve));
  OK(isosimd_ctidh_blind(set, &curve, secrets[0], secret_size, &base));
  OK(isosimd_ctidh_agree(ISOSIMD_CTIDH512_TUNED, ours, key_size, tuned, secret_size, &curve));
  SAME(ours, theirs);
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
  EXPECT(isosimd_ctidh_encode(1024, bytes[0], 128, &blinded[2]),
         isosimd_ctidh_lanes(1024) != 0 ? ISOSIMD_NOT_VALIDATED : ISOSIMD_UNKNOWN_SET);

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

static int from_text(int encoding, uint8_t* key, const char* text, char* cause) {
  return isosimd_ctidh_secret_key_from_text(set, encoding, key, secret_size, text, strlen(text),
                                            cause, 100);
}

static void hex(void) {
  char text[2 * secret_size + 1] = "", expected[sizeof text], spaced[3 * secret_size + 1];
  char cause[100];
  uint8_t key[secret_size];
  for (size_t i = 0; i < secret_size; ++i) {
    EXPECT(snprintf(&expected[2 * i], 3, "%02x", secrets[0][i]), 2);
    EXPECT(snprintf(&spaced[3 * i], 4, "%02X ", secrets[0][i]), 3);
  }
  memcpy(text, secrets[0], secret_size);
  OK(isosimd_ctidh_secret_key_to_text(set, ISOSIMD_HEX, text, sizeof text - 1, (uint8_t*)text,
                                      secret_size));
  SAME(text, expected);
  OK(from_text(ISOSIMD_HEX, key, spaced, NULL));
  SAME(key, secrets[0]);

  EXPECT(from_text(ISOSIMD_HEX, key, text + 2, NULL), ISOSIMD_WRONG_LENGTH);
  EXPECT(from_text(2, key, text, NULL), ISOSIMD_BAD_TEXT);
  text[0] = '7';
  EXPECT(from_text(ISOSIMD_HEX, key, text, cause), ISOSIMD_OUTSIDE_KEY_SPACE);
  EXPECT(strcmp(cause, isosimd_describe(ISOSIMD_OUTSIDE_KEY_SPACE)), 0);
  text[9] = 'g';
  EXPECT(from_text(ISOSIMD_HEX, key, text, cause), ISOSIMD_BAD_TEXT);
  EXPECT(strstr(cause, "offset 9") != NULL, 1);
}

static void base64(void) {
  const uint8_t small[secret_size] = {1, 255, 2};
  uint8_t key[secret_size];
  char text[101] = "", expected[sizeof text] = "Af8C";
  memset(expected + 4, 'A', 95);
  expected[99] = '=';
  OK(isosimd_ctidh_secret_key_to_text(set, ISOSIMD_BASE64, text, 100, small, secret_size));
  SAME(text, expected);
  OK(from_text(ISOSIMD_BASE64, key, text, NULL));
  SAME(key, small);
  EXPECT(isosimd_ctidh_secret_key_to_text(set, ISOSIMD_BASE64, text, 99, small, secret_size),
         ISOSIMD_WRONG_LENGTH);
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

  int32_t vector[secret_size] = {2, -3};
  OK(isosimd_ctidh_act_batch_limited_vartime(set, 1, &curve, vector, secret_size, curves, 1, 1, 5));
  EXPECT(
      isosimd_ctidh_act_batch_limited_vartime(set, 1, &curve, vector, secret_size, curves, 1, 1, 4),
      ISOSIMD_NORM_TOO_LARGE);
  vector[0] = INT32_MIN;
  EXPECT(isosimd_ctidh_act_batch_vartime(set, 1, &curve, vector, secret_size, curves, 1, 1),
         ISOSIMD_NORM_TOO_LARGE);
  EXPECT(strstr(isosimd_describe(ISOSIMD_NORM_TOO_LARGE), "L1 norm") != NULL, 1);
}

int main(void) {
  secret_keys();
  tuned_set();
  batches();
  single_calls();
  hex();
  base64();
  pem();
  class_group();
  return failures != 0;
}
