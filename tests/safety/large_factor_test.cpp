// A set at the stated limit for its factors, which must stay within Clang's constexpr steps.
#include <isosimd/protocol/ctidh.hpp>

#include <catch2/catch.hpp>

namespace {

struct LargeFactors {
  using Prime = isosimd::Prime<"16096527059">;  // 4 * 3 * 5 * 4099 * 65449 - 1
  static constexpr std::array batch_sizes{4};
  static constexpr std::array batch_bounds{3};
};

}  // namespace

TEST_CASE("a factor just below 65536 works") {
  using F = isosimd::Fp<LargeFactors::Prime, isosimd::Lanes<1>>;
  using Nike = isosimd::Ctidh<LargeFactors, F, F>;
  const auto step = [](std::uint8_t exponent, const Nike::PublicKey& curve) {
    const std::array<std::uint8_t, 4> exponents{0, 0, 0, exponent};
    return Nike::blind(Nike::SecretKey::from_bytes(exponents).value(), curve).value();
  };
  const auto there = step(1, Nike::PublicKey::base());
  CHECK(there != Nike::PublicKey::base());
  CHECK(step(0xff, there) == Nike::PublicKey::base());
}
