/* Threads make the first use of a set together, and the process forks meanwhile. No child may wait
 * for a test that only its parent runs. */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming): glibc names it. */
#include <pthread.h>
#include <sys/wait.h>

#include "require.h"

enum { set = 4096, users = 4, children = 6 };

static void* use(void* unused) {
  REQUIRE(isosimd_ctidh_check_set(set) == ISOSIMD_OK);
  return unused;
}

int main(void) {
  pthread_t threads[users];
  int status = 0;
  for (int i = 0; i < users; ++i) REQUIRE(pthread_create(&threads[i], NULL, use, NULL) == 0);
  for (int i = 0; i < children; ++i) {
    usleep(500);
    if (fork() == 0) alarm(120), use(NULL), _exit(0);
  }
  for (int i = 0; i < users; ++i) REQUIRE(pthread_join(threads[i], NULL) == 0);
  for (int i = 0; i < children; ++i) REQUIRE(wait(&status) > 0 && status == 0);
  return 0;
}
