#include "instances.hpp"

template struct isosimd::Compiled<isosimd::Sqisign<isosimd::Sqisign5>>;
template bool isosimd::self_test<isosimd::P669>();
