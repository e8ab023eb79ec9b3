// A fused formula on eight lanes. The README shows this program from its first include on.
#include <isosimd/field/field.hpp>

int main() {
  using namespace isosimd;
  using F = Fp<P511, Lanes<8>, Radix<52>>;  // Eight elements in 52-bit limbs, for IFMA or any CPU.
  const F a = F::random().value(), b = F::random().value();
  const F r = (a + b) * (a - b) + 2 * square(b);  // Two products, and one Montgomery reduction.
  return declassify(r == square(a) + square(b)).all() ? 0 : 1;
}
