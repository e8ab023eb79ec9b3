// A user's program, which `./dev test packaging` builds outside the checkout in each supported way.
#include <isosimd/isosimd.hpp>

int main() {
  using F = isosimd::Fp<isosimd::P511>;
  const std::array<F::Bytes, F::lanes> zero{};
  const F x = F::from_bytes(zero).value();
  return F(x * x).to_bytes() == zero ? 0 : 1;
}
