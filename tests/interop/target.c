/* Prints the library's target, once every set has passed its self-test there. */
#include <isosimd.h>
#include <stdio.h>

int main(void) {
  const int sets[] = {511, 512, 1024, 2048, 4096};
  for (unsigned i = 0; i < sizeof sets / sizeof sets[0]; ++i) {
    if (isosimd_ctidh_check_set(sets[i]) != ISOSIMD_OK) return 1;
  }
  return puts(isosimd_target()) < 0;
}
