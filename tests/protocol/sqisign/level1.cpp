#include "instances.hpp"

template struct isosimd::Compiled<isosimd::Sqisign<isosimd::Sqisign1>>;
template bool isosimd::self_test<isosimd::P326>();
