// The IFMA kernels that `./dev bench model ifma` models.
#include "probe.hpp"

using namespace isosimd;
using model::probe_products;

int main() {
  probe_products<Fp<P511, Lanes<8>, Radix<52>>>("p511 (8x1) 2^52");
  probe_products<Fp<P503, Lanes<8>, Radix<51>>>("p503 (8x1) 2^51");
  probe_products<Fp<P1020, Lanes<8>, Radix<52>>>("p1020 (8x1) 2^52");
  probe_products<Fp<P2047, Lanes<8>, Radix<52>>>("p2047 (8x1) 2^52");
  probe_products<Fp<P511, Lanes<4>, Radix<52>>>("p511 (4x1) 2^52");
}
