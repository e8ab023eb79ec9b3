/* Takes a process's memory away, and gives it back. */
#ifndef ISOSIMD_TESTS_SCARCE_MEMORY_H
#define ISOSIMD_TESTS_SCARCE_MEMORY_H

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "require.h"

/* Takes all the memory there is, but for `spare` bytes of address space. */
static void take_memory(size_t spare) {
  struct rlimit cap;
  void* const kept = mmap(NULL, spare + 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(kept != MAP_FAILED && getrlimit(RLIMIT_AS, &cap) == 0);
  cap.rlim_cur = 256 << 20;
  REQUIRE(setrlimit(RLIMIT_AS, &cap) == 0);
  for (size_t size = 1 << 20; size >= 8; size -= size > 1024 ? size / 2 : 8) {
    for (void* volatile block = &cap; block != NULL;) block = malloc(size);
  }
  while (mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED) continue;
  REQUIRE(spare == 0 || munmap(kept, spare) == 0);
}

static void give_memory(void) {
  struct rlimit cap;
  REQUIRE(getrlimit(RLIMIT_AS, &cap) == 0);
  cap.rlim_cur = cap.rlim_max;
  REQUIRE(setrlimit(RLIMIT_AS, &cap) == 0);
}

#endif
