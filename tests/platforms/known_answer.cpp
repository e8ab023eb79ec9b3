// The default fields and the scalar one against a known answer, in whatever way this is built.
#include <isosimd/field/self_test.hpp>

int main() {
  using namespace isosimd;
  const auto scalar = detail::self_test_digest<Fp<P511, Lanes<1>>>();
  return self_test() && scalar == detail::self_test_answer<P511> ? 0 : 1;
}
