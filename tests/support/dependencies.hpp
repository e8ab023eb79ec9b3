// What nearly every test parses, at several seconds a file. `./dev` precompiles it.
#ifndef ISOSIMD_TEST_DEPENDENCIES
#define ISOSIMD_TEST_DEPENDENCIES

#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch.hpp>
#include <xsimd/xsimd.hpp>

#endif
