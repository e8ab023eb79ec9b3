// SQIsign on the target's default fields, compiled once for the tests and the benchmarks.
#pragma once

#include <isosimd/field/self_test.hpp>
#include <isosimd/protocol/sqisign.hpp>

extern template struct isosimd::Compiled<isosimd::Sqisign<isosimd::Sqisign1>>;
extern template struct isosimd::Compiled<isosimd::Sqisign<isosimd::Sqisign3>>;
extern template struct isosimd::Compiled<isosimd::Sqisign<isosimd::Sqisign5>>;

extern template bool isosimd::self_test<isosimd::P326>();
extern template bool isosimd::self_test<isosimd::P505>();
extern template bool isosimd::self_test<isosimd::P669>();
