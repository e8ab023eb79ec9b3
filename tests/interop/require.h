/* Checks for test programs in C, and a way for those that use dlopen to find a function. */
#ifndef ISOSIMD_TESTS_REQUIRE_H
#define ISOSIMD_TESTS_REQUIRE_H

#include <dlfcn.h>
#include <isosimd.h>
#include <stdio.h>
#include <unistd.h>

#define REQUIRE(claim) \
  ((claim) ? (void)0 : (fprintf(stderr, "line %d: %s is false\n", __LINE__, #claim), _exit(1)))

/* Declares `name` as the library's `function`. */
#define LOAD(library, function, name)         \
  __typeof__(function)* name = NULL;          \
  *(void**)&name = dlsym(library, #function); \
  REQUIRE(name != NULL)

#endif
