/* Searches this process's writable memory and its registers for a secret. For C and C++, on Linux.
 * The secret is kept masked, and only ever handled a byte at a time. */
#ifndef ISOSIMD_TESTS_OWN_MEMORY_H
#define ISOSIMD_TESTS_OWN_MEMORY_H

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { secret_mask = 0x5a, piece_size = 16 };

static inline void mask_secret(volatile uint8_t* masked, const volatile uint8_t* secret,
                               size_t size) {
  for (size_t i = 0; i < size; ++i) masked[i] = (uint8_t)(secret[i] ^ secret_mask);
}

static inline void ignore_signal(int number) { (void)number; }

/* From now on, raise(SIGUSR1) saves this thread's registers where a search finds them. They go to a
 * stack of their own, so that they cover no other trace. */
static inline void save_registers_on_signal(void) {
  static char frames[1 << 16];
  stack_t stack;
  struct sigaction action;
  memset(&stack, 0, sizeof stack);
  memset(&action, 0, sizeof action);
  stack.ss_sp = frames;
  stack.ss_size = sizeof frames;
  action.sa_handler = ignore_signal;
  action.sa_flags = SA_ONSTACK;
  if (sigaltstack(&stack, NULL) != 0 || sigaction(SIGUSR1, &action, NULL) != 0) abort();
}

static inline int count_in(const volatile uint8_t* at, const volatile uint8_t* end,
                           const volatile uint8_t* masked, size_t size) {
  int found = 0;
  for (; at + piece_size <= end; ++at) {
    if ((at[0] | at[1] | at[2] | at[3] | at[4] | at[5] | at[6] | at[7]) == 0) continue;
    for (size_t start = 0; start + piece_size <= size; start += piece_size) {
      size_t same = 0;
      while (same < piece_size && (at[same] ^ secret_mask) == masked[start + same]) ++same;
      found += same == piece_size;
    }
  }
  return found;
}

/* How often any piece of the secret stands in memory. It allocates nothing. */
static inline int count_pieces(const volatile uint8_t* masked, size_t size) {
  static char maps[1 << 17];
  const int file = open("/proc/self/maps", O_RDONLY);
  size_t length = 0;
  int found = 0;
  for (ssize_t got; (got = read(file, maps + length, sizeof maps - 1 - length)) > 0;)
    length += (size_t)got;
  if (close(file) != 0 || length == 0 || length == sizeof maps - 1) abort();
  maps[length] = 0;
  for (char* line = maps; *line != 0; line = strchr(line, '\n') + 1) {
    const uintptr_t start = strtoul(line, &line, 16);
    const uintptr_t end = strtoul(line + 1, &line, 16);
    if (line[1] == 'r' && line[2] == 'w')
      found += count_in((const uint8_t*)start, (const uint8_t*)end, masked, size);
  }
  return found;
}

#endif
