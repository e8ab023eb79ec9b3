/* A key exchange from plain C. Prints the target that did the work, which must be the argument if
 * there is one. */
#include <isosimd.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  uint8_t secret[2][74];
  uint8_t public_key[2][64];
  uint8_t shared[2][64];
  int status = ISOSIMD_OK;
  for (int i = 0; i < 2 && status == ISOSIMD_OK; ++i) {
    status = isosimd_ctidh_generate(512, secret[i], 74);
    if (status == ISOSIMD_OK)
      status = isosimd_ctidh_public_key(512, public_key[i], 64, secret[i], 74);
  }
  for (int i = 0; i < 2 && status == ISOSIMD_OK; ++i) {
    status = isosimd_ctidh_derive(512, shared[i], 64, secret[i], 74, public_key[1 - i], 64);
  }
  puts(status == ISOSIMD_OK ? isosimd_target() : isosimd_describe(status));
  return status != ISOSIMD_OK || memcmp(shared[0], shared[1], 64) != 0 ||
         (argc > 1 && strcmp(argv[1], isosimd_target()) != 0);
}
