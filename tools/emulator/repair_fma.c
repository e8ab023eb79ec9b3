/* Loaded into Bochs 2.7, whose fused multiply-add gives zero when the upper 64 bits of a product
 * cancel and the next one is set. Limbs in doubles meet that case once in a million products. This
 * makes Bochs's function jump to the host's own. A Bochs without that function is left alone. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fenv.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { negate_addend = 1, negate_product = 2, page = 4096 };

struct status {
  int precision;
  int rounding; /* as in MXCSR */
};

union number {
  uint64_t bits;
  double value;
};

/* It raises no flag and flushes no denormal. */
static uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c, int flags, struct status* status) {
  static const int modes[] = {FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
  const uint64_t sign = UINT64_C(1) << 63;
  const union number x = {flags & negate_product ? a ^ sign : a};
  const union number y = {b};
  const union number z = {flags & negate_addend ? c ^ sign : c};
  union number result;
  if (status->rounding != 0) fesetround(modes[status->rounding & 3]);
  result.value = fma(x.value, y.value, z.value);
  if (status->rounding != 0) fesetround(FE_TONEAREST);
  return result.bits;
}

__attribute__((constructor)) static void repair(void) {
  unsigned char* const code = dlsym(RTLD_DEFAULT, "_Z14float64_muladdmmmiR14float_status_t");
  if (code == NULL) return;
  unsigned char jump[14] = {0xff, 0x25}; /* jmp *0(%rip), and then the address */
  const uintptr_t address = (uintptr_t)multiply_add;
  memcpy(jump + 6, &address, sizeof address);
  unsigned char* const start = code - (uintptr_t)code % page;
  if (mprotect(start, 2 * page, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) abort();
  memcpy(code, jump, sizeof jump);
}
