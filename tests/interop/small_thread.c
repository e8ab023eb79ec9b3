/* Loads the library that its argument names from a thread with musl's 128 KiB of stack, and prints
 * the chosen target. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(readability-identifier-naming): POSIX names it. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

static void* load(void* path) { return dlopen(path, RTLD_LAZY); }

int main(int count, char** arguments) {
  pthread_attr_t attributes;
  pthread_t thread;
  void* library = NULL;
  const char* (*target)(void) = NULL;
  /* No frame can jump over so wide a guard. */
  if (count != 2 || pthread_attr_init(&attributes) != 0 ||
      pthread_attr_setstacksize(&attributes, 128 << 10) != 0 ||
      pthread_attr_setguardsize(&attributes, 1 << 20) != 0 ||
      pthread_create(&thread, &attributes, load, arguments[1]) != 0 ||
      pthread_join(thread, &library) != 0 || library == NULL) {
    return 1;
  }
  *(void**)&target = dlsym(library, "isosimd_target");
  return target == NULL || puts(target()) < 0;
}
