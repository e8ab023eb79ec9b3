// The IFMA kernels that `./dev bench model ifma` models.
#include <isosimd/field/fp2.hpp>

#include "probe.hpp"

using namespace isosimd;
using model::probe_products;
using model::probe_together;

int main() {
  probe_products<Fp<P511, Lanes<8>, Radix<52>>>("p511 (8x1) 2^52");
  probe_products<Fp<P503>>("p503 (8x1) 2^52");
  probe_products<Fp<P503, Lanes<8>, Radix<51>>>("p503 (8x1) 2^51");
  probe_products<Fp2<Fp<P503, Lanes<8>, Radix<51>>>>("p503 Fp2 (8x1x1) 2^51");
  probe_products<Fp<P1020, Lanes<8>, Radix<52>>>("p1020 (8x1) 2^52");
  probe_products<Fp<P2047, Lanes<8>, Radix<52>>>("p2047 (8x1) 2^52");
  probe_products<Fp<P511, Lanes<4>, Radix<52>>>("p511 (4x1) 2^52");

  probe_products<Fp<P1020>>("p1020 (8x1) paired");
  probe_products<Fp<P2047>>("p2047 (8x1) paired");
  probe_products<Fp<P4095>>("p4095 (8x1) paired");
  probe_products<Fp<P1020, Lanes<4>>>("p1020 (4x1) paired");
  probe_products<Fp<P2047, Lanes<4>>>("p2047 (4x1) paired");
  probe_products<Fp<P4095, Lanes<4>>>("p4095 (4x1) paired");
  probe_products<LowLatencyFp<P1020>>("p1020 seven lanes");
  probe_products<LowLatencyFp<P2047>>("p2047 seven lanes");

  probe_products<Fp<P511, Lanes<2, 4>, Radix<43>>>("p511 (2x4) 2^43");
  probe_products<Fp<P511, Lanes<2, 4>, Radix<43>, WordByWordReduction>>(
      "p511 (2x4) 2^43 word by word");
  probe_products<Fp<P503, Lanes<4, 2>, Radix<51>>>("p503 (4x2) 2^51");
  probe_products<Fp<P503, Lanes<4, 2>, Radix<51>, WordByWordReduction>>(
      "p503 (4x2) 2^51 word by word");

  probe_together<Fp<P511, SideBySide<Lanes<4>>, Radix<52>>>("p511 (4x1) 2^52");
  probe_together<Fp<P511, SideBySide<Lanes<4, 2>>, Radix<52>>>("p511 (4x2) 2^52");
  probe_together<Fp<P511, SideBySide<Lanes<2, 4>>, Radix<43>>>("p511 (2x4) 2^43");
  probe_together<Fp<P1020, SideBySide<Lanes<4>>, Radix<52>>>("p1020 (4x1) 2^52");
  probe_together<Fp<P1020, SideBySide<Lanes<4, 2>>, Radix<52>>>("p1020 (4x2) 2^52");
}
