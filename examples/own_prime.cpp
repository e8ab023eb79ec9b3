// A field over a prime of your own, and a fused expression on every lane at once.
#include <isosimd/field/field.hpp>

#include <array>
#include <cstdio>

// 2^255 - 19. The layout, the radix and every constant follow from it and from the compile target.
using F = isosimd::Fp<
    isosimd::Prime<"0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed">>;

int main() {
  std::array<F::Bytes, F::lanes> bytes{};
  for (std::uint8_t next = 2; F::Bytes & lane : bytes) lane[0] = next++;
  const F a = F::from_bytes(bytes).value();
  const F b = inverse(a);

  const F product = (a + b) * (a - b);  // The sums are not reduced.
  const F fused = a * a - b * b;        // Two products share one reduction.

  const auto agree = declassify(equal(product, fused));
  std::printf("%s: %zu of %zu lanes agree\n", F::name().c_str(), agree.count(), F::lanes);
  return agree.all() ? 0 : 1;
}
