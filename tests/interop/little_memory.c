/* Under a cap on its address space, a batch that works on one thread must work with 64. Where the
 * threads' stacks and heaps run out depends on the cap, so several are tried. */
#include <isosimd.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { count = 96, key_size = 64 };

static int derive_under_cap(rlim_t mebibytes, unsigned threads) {
  static uint8_t secret[74] = {1}, peers[count][key_size], shared[count][key_size];
  static int statuses[count];
  uint8_t expected[key_size];
  const struct rlimit cap = {mebibytes << 20, mebibytes << 20};
  if (isosimd_ctidh_public_key(512, expected, key_size, secret, sizeof secret) != 0) return 1;
  if (setrlimit(RLIMIT_AS, &cap) != 0) return 1;
  const int status =
      isosimd_ctidh_derive_batch(512, count, statuses, shared[0], sizeof shared, secret,
                                 sizeof secret, peers[0], sizeof peers, threads);
  for (int i = 0; i < count && status == ISOSIMD_OK; ++i) {
    if (memcmp(shared[i], expected, key_size) != 0) return 1;
  }
  return status;
}

int main(void) {
  const rlim_t caps[] = {32, 32, 64, 130, 196, 262};
  for (unsigned i = 0; i < sizeof caps / sizeof caps[0]; ++i) {
    int status = 0;
    if (fork() == 0) _exit(derive_under_cap(caps[i], i == 0 ? 1 : 64));
    if (wait(&status) < 0 || status != 0) {
      printf("under %d MiB, the wait status is %#x\n", (int)caps[i], (unsigned)status);
      return 1;
    }
  }
  return 0;
}
