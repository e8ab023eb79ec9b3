/* The DLL from which Go's runtime draws random bytes. Windows has it, but Wine 8 does not. */
#ifdef _WIN32
#include <windows.h>
/* This one needs the types of the first. */
#include <ntsecapi.h>

__declspec(dllexport) BOOL ProcessPrng(BYTE* bytes, SIZE_T size) {
  return RtlGenRandom(bytes, (ULONG)size);
}
#endif
