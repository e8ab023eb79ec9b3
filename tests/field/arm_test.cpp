// Every backend at the width of this Arm target's registers, against the oracle.
#include <catch2/catch.hpp>

#include "subject.hpp"

using namespace isosimd;

namespace {

constexpr std::size_t lanes = detail::sve_lanes > 0 ? detail::sve_lanes : 2;

}  // namespace

TEMPLATE_TEST_CASE("Arm's integer and float backends agree with the oracle", "[field]",
                   (Fp<P511, Lanes<lanes>, FloatRadix<47>>), (Fp<P511, Lanes<lanes>, Radix<29>>),
                   (Fp<P434, SideBySide<Lanes<lanes>>, Radix<28>>)) {
  test::check_layout(test::subject<TestType, true>());
}

TEMPLATE_TEST_CASE("Arm's full words agree with the oracle", "[field]",
                   (Fp<P511, Lanes<lanes>, Radix<64>>), (Fp<P511, Lanes<1, 8>, Radix<64>>)) {
  test::check_layout(test::subject<TestType, true>());
}

#if defined(ISOSIMD_SVE_LANES)
TEST_CASE("SVE's full words serve products side by side", "[field]") {
  using F = Fp<P434, SideBySide<Lanes<lanes / 2, 2>>, Radix<64>, PopcountCarry>;
  test::check_layout(test::subject<F>());
}
#endif
