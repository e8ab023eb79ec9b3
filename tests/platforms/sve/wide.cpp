// The part of a program that is built for one SVE vector length.
#include <isosimd/field/self_test.hpp>

bool passes_self_test() { return isosimd::self_test(); }

int nine() {
  using F = isosimd::Fp<isosimd::P511>;
  return F(square(F::from_integer(3))).lane(0)[0];
}
