/* A server with a thread for each request keeps little more memory than it uses. */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming): glibc names it. */
#include <isosimd.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { set = 511, threads = 96, calls_each = 6, most_mebibytes = 40 };

static isosimd_batcher* batcher;
static uint8_t secret[74];

static void* serve(void* unused) {
  uint8_t key[64];
  for (int call = 0; call < calls_each; ++call) {
    if (isosimd_batcher_public_key(batcher, key, sizeof key, secret, sizeof secret)) abort();
  }
  return unused;
}

int main(void) {
  pthread_t servers[threads];
  struct rusage usage;
  mallopt(M_ARENA_MAX, threads); /* A heap for each thread, as on twelve cores or more. */
  if (isosimd_ctidh_generate(set, secret, sizeof secret) || isosimd_batcher_new(&batcher, set, 2))
    return 1;
  for (int i = 0; i < threads; ++i) {
    if (pthread_create(&servers[i], NULL, serve, NULL) != 0) return 1;
  }
  for (int i = 0; i < threads; ++i) pthread_join(servers[i], NULL);
  if (getrusage(RUSAGE_SELF, &usage) != 0) return 1;
  printf("at most %ld MiB were resident\n", usage.ru_maxrss / 1024);
  return usage.ru_maxrss / 1024 > most_mebibytes;
}
