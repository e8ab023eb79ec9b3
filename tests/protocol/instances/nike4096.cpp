#include "nike.hpp"

CTIDH_INSTANCE(Ctidh4096);
KEY_INSTANCE(P4095);
template bool isosimd::self_test<isosimd::P4095>();
