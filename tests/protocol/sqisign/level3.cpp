#include "instances.hpp"

template struct isosimd::Compiled<isosimd::Sqisign<isosimd::Sqisign3>>;
template bool isosimd::self_test<isosimd::P505>();
