/* Every call for SQIsign, on a valid signature: sqisign LEVEL KEY MESSAGE SIGNATURE, with the last
 * three in hexadecimal. Prints the target that did the work. */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming): glibc names it. */
#include <pthread.h>
#include <string.h>

#include "require.h"
#include "scarce_memory.h"

enum { room = 512, batch_size = 11, callers = 10 };

static int level;
static uint8_t key[room], message[room], signature[room];
static size_t key_size, message_size, signature_size;
static isosimd_signed_message valid;

#define ARGUMENTS(item)                                                           \
  (item).public_key, (item).public_key_size, (item).message, (item).message_size, \
      (item).signature, (item).signature_size

static size_t unhex(uint8_t* bytes, const char* text) {
  const size_t size = strlen(text) / 2;
  for (size_t i = 0; i < size; ++i) REQUIRE(sscanf(text + 2 * i, "%2hhx", &bytes[i]) == 1);
  return size;
}

static int is_zero(const uint8_t* bytes, size_t size) {
  static const uint8_t zeros[room];
  return memcmp(bytes, zeros, size) == 0;
}

static void check_facts(void) {
  REQUIRE(isosimd_sqisign_public_key_size(level) == key_size);
  REQUIRE(isosimd_sqisign_signature_size(level) == signature_size);
  REQUIRE(isosimd_sqisign_lanes(level) >= 1 && isosimd_sqisign_smallest_group(level) >= 1);
  REQUIRE(isosimd_sqisign_check_level(2) == ISOSIMD_UNKNOWN_SET);
  REQUIRE(isosimd_sqisign_check_level(512) == ISOSIMD_UNKNOWN_SET);
  REQUIRE(isosimd_ctidh_check_set(level) == ISOSIMD_UNKNOWN_SET);
  REQUIRE(isosimd_sqisign_signature_size(2) == 0);
  REQUIRE(isosimd_sqisign_verify(2, ARGUMENTS(valid)) == ISOSIMD_UNKNOWN_SET);
  REQUIRE(strstr(isosimd_describe(ISOSIMD_SQISIGN_KEY_WRONG_LENGTH), "key has the wrong length"));
  REQUIRE(strstr(isosimd_describe(ISOSIMD_SQISIGN_HASH_MISMATCH), "another message"));
  REQUIRE(strstr(isosimd_describe(ISOSIMD_SQISIGN_HASH_MISMATCH + 1), "status is unknown"));
}

static void check_encodings(void) {
  uint8_t bytes[room] = {2};
  REQUIRE(isosimd_sqisign_check_public_key(level, key, key_size) == ISOSIMD_OK);
  REQUIRE(isosimd_sqisign_check_signature(level, signature, signature_size) == ISOSIMD_OK);
  REQUIRE(isosimd_sqisign_check_public_key(level, NULL, key_size) == ISOSIMD_NULL_POINTER);
  REQUIRE(isosimd_sqisign_check_public_key(level, NULL, 0) == ISOSIMD_SQISIGN_KEY_WRONG_LENGTH);
  REQUIRE(isosimd_sqisign_check_public_key(level, bytes, key_size) == ISOSIMD_SQISIGN_KEY_SINGULAR);
  REQUIRE(isosimd_sqisign_check_signature(level, bytes, signature_size) ==
          ISOSIMD_SQISIGN_SIGNATURE_SINGULAR);
  memset(bytes + key_size - 1, 0xff, signature_size - key_size); /* After the coefficient. */
  /* At level 3 an entry fills its bytes, so none is out of range. */
  REQUIRE(
      isosimd_sqisign_check_signature(level, bytes, signature_size) ==
      (level == 3 ? ISOSIMD_SQISIGN_SIGNATURE_WRONG_SIGN : ISOSIMD_SQISIGN_SIGNATURE_OUT_OF_RANGE));
  memset(bytes, 0xff, sizeof bytes);
  REQUIRE(isosimd_sqisign_check_public_key(level, bytes, key_size) ==
          ISOSIMD_SQISIGN_KEY_NOT_CANONICAL);
  REQUIRE(isosimd_sqisign_check_signature(level, bytes, signature_size) ==
          ISOSIMD_SQISIGN_SIGNATURE_NOT_CANONICAL);
}

static void check_batches(void) {
  isosimd_signed_message items[batch_size];
  int statuses[batch_size], expected[batch_size] = {0};
  for (int i = 0; i < batch_size; ++i) items[i] = valid;
  REQUIRE(isosimd_sqisign_verify_batch(level, 2, statuses, items, 0) == ISOSIMD_OK);
  items[1].message = NULL, items[1].message_size = 0, expected[1] = ISOSIMD_SQISIGN_HASH_MISMATCH;
  items[3].signature = NULL, expected[3] = ISOSIMD_NULL_POINTER;
  items[4].signature_size++, expected[4] = ISOSIMD_SQISIGN_SIGNATURE_WRONG_LENGTH;
  items[9].public_key_size--, expected[9] = ISOSIMD_SQISIGN_KEY_WRONG_LENGTH;
  for (int i = 0; i < 5; ++i)
    REQUIRE(isosimd_sqisign_verify(level, ARGUMENTS(items[i])) == expected[i]);
  REQUIRE(isosimd_sqisign_verify_batch(level, batch_size, statuses, items, 3) == expected[1]);
  REQUIRE(memcmp(statuses, expected, sizeof expected) == 0);

  REQUIRE(isosimd_sqisign_verify_batch(level, 0, NULL, NULL, 1) == ISOSIMD_OK);
  REQUIRE(isosimd_sqisign_verify_batch(level, 1, NULL, items, 1) == ISOSIMD_NULL_POINTER);
  REQUIRE(isosimd_sqisign_verify_batch(level, SIZE_MAX, statuses, items, 1) ==
          ISOSIMD_WRONG_LENGTH);
  REQUIRE(isosimd_sqisign_verify_batch(level, 1, statuses, NULL, 1) == ISOSIMD_NULL_POINTER);
  REQUIRE(statuses[0] == ISOSIMD_NULL_POINTER);
  REQUIRE(isosimd_sqisign_verify_batch(2, 3, statuses, items, 1) == ISOSIMD_UNKNOWN_SET);
  REQUIRE(statuses[0] == ISOSIMD_UNKNOWN_SET && statuses[2] == ISOSIMD_UNKNOWN_SET);

  /* The statuses overlap the items. */
  REQUIRE(isosimd_sqisign_verify_batch(level, batch_size, (void*)items, items, 1) == expected[1]);
  REQUIRE(memcmp(items, expected, sizeof expected) == 0);
}

static void check_opening(void) {
  __typeof__(isosimd_sqisign1_crypto_sign_open)* const by_level[] = {
      isosimd_sqisign1_crypto_sign_open, isosimd_sqisign3_crypto_sign_open,
      isosimd_sqisign5_crypto_sign_open};
  __typeof__(by_level[0]) crypto_sign_open = by_level[level / 2];
  uint8_t whole[2 * room], opened[room];
  const size_t size = signature_size + message_size;
  unsigned long long length = 0;
  memcpy(whole, signature, signature_size);
  memcpy(whole + signature_size, message, message_size);

#define OPEN(opened_size, whole_size) \
  isosimd_sqisign_open(level, opened, opened_size, key, key_size, whole, whole_size)
  REQUIRE(OPEN(message_size, size) == ISOSIMD_OK && memcmp(opened, message, message_size) == 0);
  REQUIRE(OPEN(message_size + 1, size) == ISOSIMD_WRONG_LENGTH && is_zero(opened, message_size));
  REQUIRE(OPEN(0, signature_size - 1) == ISOSIMD_SQISIGN_SIGNATURE_WRONG_LENGTH);
  REQUIRE(OPEN(0, signature_size) == ISOSIMD_SQISIGN_HASH_MISMATCH);

  memset(opened, 7, sizeof opened);
  length = 7;
  REQUIRE(crypto_sign_open(opened, &length, whole, size - 1, key) == -1 && length == 0);
  REQUIRE(is_zero(opened, message_size - 1) && opened[message_size - 1] == 7);
  REQUIRE(crypto_sign_open(opened, &length, whole, 3, key) == -1 && length == 0);
  REQUIRE(crypto_sign_open(opened, &length, whole, size, NULL) == -1);
  REQUIRE(crypto_sign_open(opened, NULL, whole, size, key) == -1);
  REQUIRE(crypto_sign_open(NULL, &length, whole, size, key) == -1);
  REQUIRE(crypto_sign_open(whole, &length, whole, size, key) == 0 && length == message_size);
  REQUIRE(memcmp(whole, message, message_size) == 0);
}

static isosimd_sqisign_batcher* batcher;

static void* call_batcher(void* item) {
  const isosimd_signed_message* const own = item;
  const int expected = own == &valid ? ISOSIMD_OK : ISOSIMD_SQISIGN_HASH_MISMATCH;
  REQUIRE(isosimd_sqisign_batcher_verify(batcher, ARGUMENTS(*own)) == expected);
  return NULL;
}

/* The callers have musl's 128 KiB of stack, and share one core, so that they form groups. */
static void check_batcher(void) {
  pthread_attr_t small;
  pthread_t threads[callers];
  isosimd_signed_message other = valid;
  other.message_size--;
  REQUIRE(isosimd_sqisign_batcher_new(NULL, level, 1) == ISOSIMD_NULL_POINTER);
  REQUIRE(isosimd_sqisign_batcher_new(&batcher, level, 1) == ISOSIMD_OK);
  REQUIRE(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 128 << 10) == 0);
  REQUIRE(pthread_attr_setguardsize(&small, 1 << 20) == 0);
  for (int i = 0; i < callers; ++i)
    REQUIRE(pthread_create(&threads[i], &small, call_batcher, i % 3 ? &valid : &other) == 0);
  for (int i = 0; i < callers; ++i) REQUIRE(pthread_join(threads[i], NULL) == 0);
  other.public_key = NULL;
  REQUIRE(isosimd_sqisign_batcher_verify(batcher, ARGUMENTS(other)) == ISOSIMD_NULL_POINTER);
  isosimd_sqisign_batcher_free(batcher);
  REQUIRE(isosimd_sqisign_batcher_new(&batcher, 2, 1) == ISOSIMD_UNKNOWN_SET && batcher == NULL);
  REQUIRE(isosimd_sqisign_batcher_verify(batcher, ARGUMENTS(valid)) == ISOSIMD_NULL_POINTER);
  isosimd_sqisign_batcher_free(batcher);
}

static void check_no_memory(void) {
  int status = ISOSIMD_OK;
  take_memory(0);
  REQUIRE(isosimd_sqisign_verify_batch(level, 1, &status, &valid, 1) == ISOSIMD_OUT_OF_MEMORY);
  REQUIRE(status == ISOSIMD_OUT_OF_MEMORY);
  REQUIRE(isosimd_sqisign_verify(level, ARGUMENTS(valid)) == ISOSIMD_OUT_OF_MEMORY);
  give_memory();
  REQUIRE(isosimd_sqisign_verify(level, ARGUMENTS(valid)) == ISOSIMD_OK);
}

int main(int count, char** arguments) {
  REQUIRE(count == 5);
  level = atoi(arguments[1]);
  key_size = unhex(key, arguments[2]);
  message_size = unhex(message, arguments[3]);
  signature_size = unhex(signature, arguments[4]);
  valid = (isosimd_signed_message){key, key_size, message, message_size, signature, signature_size};
  const int status = isosimd_sqisign_check_level(level);
  if (status != ISOSIMD_OK) return puts(isosimd_describe(status)), 1;
  check_no_memory(); /* First, while the process has one heap. */
  check_facts();
  check_encodings();
  check_batches();
  check_opening();
  check_batcher();
  return puts(isosimd_target()) < 0;
}
