// A SIKE parameter set of 64 bits. Its e2 is odd, as SIKEp610's is.
#pragma once

#include <isosimd/protocol/sike/parameters.hpp>

namespace test {

struct ToySike {
  using Prime = isosimd::Prime<"0x8a8d67b5ffffffff">;
  static constexpr std::size_t e2 = 33;
  static constexpr std::size_t e3 = 19;
  static constexpr std::size_t key_bits = 30;
  static constexpr std::size_t secret_size = 16;
  static constexpr isosimd::detail::BasisText basis2{"75eebb10b4d82b1a", "5459f8ce3f5ad411",
                                                     "268787ce93cef7b6", "559526991c993a78",
                                                     "539f4eb2b505e6f2", "43ece629f2e1a3c4"};
  static constexpr isosimd::detail::BasisText basis3{"908399d995a4460",  "60e5822fdb4e4895",
                                                     "1f8868307f1c6488", "3afafe886914b970",
                                                     "6b6856866d5d566e", "72959ac9f6b88398"};
};

}  // namespace test
