/* Prints the target that the library has chosen, which has then passed its self-test. */
#include <isosimd.h>
#include <stdio.h>

int main(void) { return puts(isosimd_target()) < 0; }
