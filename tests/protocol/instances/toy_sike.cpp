#include "toy_sike.hpp"

template struct isosimd::Compiled<test::ScalarSike>;
template struct isosimd::Compiled<test::BatchedSike>;
#ifndef ISOSIMD_TEST_BRIEF
template struct isosimd::Compiled<test::TwoCoreSike>;
#endif
