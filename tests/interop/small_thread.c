/* A thread with musl's 128 KiB of stack loads the library that the argument names, and uses its
 * largest set, while the system refuses every further thread. Prints the chosen target. Link it
 * with -rdynamic. */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming): glibc names it. */
#include <errno.h>
#include <pthread.h>

#include "require.h"

enum { set = 4096, key_size = 512, items = 12 };

static int refused;

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*work)(void*),
                   void* argument) {
  (void)thread, (void)attributes, (void)work, (void)argument;
  ++refused;
  return EAGAIN;
}

static void* use(void* path) {
  static uint8_t keys[items][key_size];
  static isosimd_curve curves[items];
  int statuses[items];
  void* const library = dlopen(path, RTLD_LAZY);
  REQUIRE(library != NULL);
  LOAD(library, isosimd_ctidh_check_set, check_set);
  LOAD(library, isosimd_ctidh_validate_batch, validate_batch);
  LOAD(library, isosimd_target, target);
  REQUIRE(check_set(set) == ISOSIMD_OK);
  REQUIRE(refused == 0);
  REQUIRE(validate_batch(set, items, statuses, curves, keys[0], sizeof keys, 4) == ISOSIMD_OK);
  REQUIRE(refused == 1);
  puts(target());
  return NULL;
}

int main(int count, char** arguments) {
  pthread_attr_t attributes;
  pthread_t thread;
  LOAD(RTLD_NEXT, pthread_create, really_create);
  /* No frame can jump over so wide a guard. */
  return count != 2 || pthread_attr_init(&attributes) != 0 ||
         pthread_attr_setstacksize(&attributes, 128 << 10) != 0 ||
         pthread_attr_setguardsize(&attributes, 1 << 20) != 0 ||
         really_create(&thread, &attributes, use, arguments[1]) != 0 ||
         pthread_join(thread, NULL) != 0;
}
