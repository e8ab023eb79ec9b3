/* The library that the argument names is opened with dlopen, and then left with little memory. Each
 * call must succeed or say that memory ran out, and must succeed once memory is back. */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming): glibc names it. */
#include <pthread.h>
#include <string.h>
#include <sys/wait.h>

#include "require.h"
#include "scarce_memory.h"

enum { crowd = 64, most_items = 48, small_set = 512, large_set = 4096 };

static void* library;

struct Trial {
  int set;
  size_t items;
  unsigned threads;
  size_t spare;
  int status;
};

/* On a new thread, whose first call this is. It is the first use of the set, too. */
static void* validate(void* argument) {
  static uint8_t keys[most_items * 512];
  static isosimd_curve curves[most_items];
  int statuses[most_items];
  struct Trial* const trial = argument;
  const size_t size = trial->items * (size_t)trial->set / 8;
  LOAD(library, isosimd_ctidh_validate_batch, validate_batch);
  LOAD(library, isosimd_ctidh_check_set, check_set);
  take_memory(trial->spare);
  trial->status =
      validate_batch(trial->set, trial->items, statuses, curves, keys, size, trial->threads);
  REQUIRE(trial->status == ISOSIMD_OK || trial->status == ISOSIMD_OUT_OF_MEMORY);
  for (size_t i = 0; i < trial->items; ++i) REQUIRE(statuses[i] == trial->status);
  give_memory();
  REQUIRE(check_set(trial->set) == ISOSIMD_OK);
  return NULL;
}

/* The status of a trial in a process of its own, which must still have the `usual` target. */
static int outcome(struct Trial trial, const char* usual) {
  int status = 0;
  if (fork() == 0) {
    pthread_attr_t small;
    pthread_t thread;
    LOAD(library, isosimd_target, target);
    /* The library's threads then have stacks of 2 MiB, so several fit. */
    REQUIRE(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 256 << 10) == 0);
    REQUIRE(pthread_setattr_default_np(&small) == 0);
    REQUIRE(pthread_create(&thread, NULL, validate, &trial) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0 && strcmp(target(), usual) == 0);
    _exit(trial.status);
  }
  REQUIRE(wait(&status) > 0 && WIFEXITED(status));
  REQUIRE(WEXITSTATUS(status) == ISOSIMD_OK || WEXITSTATUS(status) == ISOSIMD_OUT_OF_MEMORY);
  return WEXITSTATUS(status);
}

static pthread_barrier_t start;
static __typeof__(isosimd_ctidh_validate)* validate_one;

static void* validate_in_crowd(void* unused) {
  const uint8_t key[small_set / 8] = {0};
  isosimd_curve curve;
  pthread_barrier_wait(&start);
  const int status = validate_one(small_set, &curve, key, sizeof key);
  REQUIRE(status == ISOSIMD_OK || status == ISOSIMD_OUT_OF_MEMORY);
  return unused;
}

/* Many threads make their first call together, and take the last pages from each other. */
static void compete(size_t pages) {
  pthread_attr_t small;
  pthread_t threads[crowd];
  REQUIRE(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 256 << 10) == 0);
  REQUIRE(pthread_barrier_init(&start, NULL, crowd + 1) == 0);
  for (int i = 0; i < crowd; ++i)
    REQUIRE(pthread_create(&threads[i], &small, validate_in_crowd, NULL) == 0);
  take_memory(pages * 4096);
  pthread_barrier_wait(&start);
  for (int i = 0; i < crowd; ++i) REQUIRE(pthread_join(threads[i], NULL) == 0);
}

/* The library is the first to bring the C++ runtime in. */
static void as_first_user(const char* path) {
  REQUIRE((library = dlopen(path, RTLD_NOW)) != NULL);
  LOAD(library, isosimd_ctidh_validate, function);
  validate_one = function;
  for (size_t pages = 0; pages < 60; ++pages) {
    int status = 0;
    if (fork() == 0) compete(pages), _exit(0);
    REQUIRE(wait(&status) > 0 && status == 0);
  }
}

/* Another module has used the runtime, so glibc allocates its data for each thread. */
static void as_second_user(const char* path) {
  void* const runtime = dlopen("libstdc++.so.6", RTLD_NOW);
  void* (*exception_data)(void) = NULL;
  REQUIRE(runtime != NULL);
  *(void**)&exception_data = dlsym(runtime, "__cxa_get_globals");
  REQUIRE(exception_data != NULL && exception_data() != NULL);
  REQUIRE((library = dlopen(path, RTLD_NOW)) != NULL);
  LOAD(library, isosimd_target, target);
  const char* const usual = target();
  REQUIRE(outcome((struct Trial){small_set, 1, 1, 0, 0}, usual) == ISOSIMD_OUT_OF_MEMORY);
  REQUIRE(outcome((struct Trial){large_set, 1, 1, 0, 0}, usual) == ISOSIMD_OUT_OF_MEMORY);
  REQUIRE(outcome((struct Trial){large_set, 1, 1, 16 << 20, 0}, usual) == ISOSIMD_OK);
  for (size_t spare = 4096; spare <= 4 << 20; spare *= 4) {
    outcome((struct Trial){small_set, 9, 1, spare, 0}, usual);
    outcome((struct Trial){large_set, 1, 1, spare, 0}, usual);
  }
  /* There is room for two more stacks and their guards, and then for a few pages. */
  for (size_t pages = 0; pages < 64; ++pages) {
    const size_t spare = 2 * (2048 + 64) * 1024 + pages * 4096;
    REQUIRE(outcome((struct Trial){small_set, most_items, 4, spare, 0}, usual) == ISOSIMD_OK);
  }
}

int main(int count, char** arguments) {
  int status = 0;
  REQUIRE(count == 2);
  if (fork() == 0) as_first_user(arguments[1]), _exit(0);
  REQUIRE(wait(&status) > 0 && status == 0);
  as_second_user(arguments[1]);
  return 0;
}
