// The kernels whose machine code `./dev test machine-code` reads. This program is never run.
#include <isosimd/field/field.hpp>

using namespace isosimd;

template <class F>
using Element = detail::ElementOf<F>;

namespace checked {

/// On an IFMA target, each of these must use the 52-bit multiplier and no other.
template <class F>
ISOSIMD_NOINLINE void products(Element<F>& x, Element<F>& y) {
  using K = detail::KernelOf<F>;
  K::multiply(x, x, y);
  K::square(y, x);
  typename K::Wide wide;
  K::product(wide, x, y);
  K::add_product(wide, y, y);
  K::reduce(x, wide);
  if constexpr (requires { K::multiply_complex(x, y, x, y, y, x); }) {
    K::multiply_complex(x, y, x, y, y, x);
  }
  if constexpr (requires { K::can_square_complex(K::limits.reduced); }) {
    K::template square_complex<K::limits.reduced>(x, y, x, y);
  }
}

template <class F>
ISOSIMD_NOINLINE void sums(Element<F>& x, Element<F>& y, const typename F::Mask& mask) {
  using K = detail::KernelOf<F>;
  K::add(x, x, y);
  K::template subtract<K::limits.reduced>(y, x, y);
  K::carry(x, x);
  K::template shrink<K::limits.storable>(y, y);
  K::select(x, mask, x, y);
}

}  // namespace checked

/// One leak of each kind, a call deep, which the check must find.
namespace planted {

using Leaky = Element<Fp<P511>>;

ISOSIMD_NOINLINE std::uint64_t secret_bits(const Leaky& x) {
  return detail::lanes_as<std::uint64_t>(detail::pinned(x[0] + x[1])).data[3];
}

ISOSIMD_NOINLINE void jump(Leaky& x) {
  if (secret_bits(x) % 2 == 1) detail::KernelOf<Fp<P511>>::square(x, x);
}

ISOSIMD_NOINLINE void address(Leaky& x) { x[0] = x[static_cast<int>(secret_bits(x) % 8)]; }

ISOSIMD_NOINLINE std::uint64_t division(Leaky& x) { return 1'000'003 / secret_bits(x); }

}  // namespace planted

// The linker puts these in the place of the C library's, which are chosen at run time.
extern "C" void* __wrap_memcpy(char* to, const volatile char* from, std::size_t size) {  // NOLINT
  for (std::size_t i = 0; i < size; ++i) to[i] = from[i];
  return to;
}

extern "C" void __wrap_memset(volatile char* to, int byte, std::size_t size) {  // NOLINT
  for (std::size_t i = 0; i < size; ++i) to[i] = static_cast<char>(byte);
}

namespace {

/// A function whose address escapes keeps its own body.
void keep(auto* function) { asm volatile("" : : "r"(function)); }

template <class... F>
void keep_kernels() {
  (keep(&checked::products<F>), ...);
  (keep(&checked::sums<F>), ...);
}

}  // namespace

int main() {
  keep_kernels<Fp<P511>, Fp<P503>, Fp<P2047>, Fp<P4095>, LowLatencyFp<P511>, LowLatencyFp<P1020>>();
#if defined(__AVX512IFMA__)
  keep_kernels<Fp<P1020, Lanes<4>>, LowLatencyFp<P2047>, Fp<P1020, Lanes<8>, Radix<52>>>();
  keep_kernels<Fp<P503, Lanes<4, 2>, Radix<51>>,
               Fp<P511, Lanes<2, 4>, Radix<43>, WordByWordReduction, KoggeStoneCarry>>();
#else
  keep_kernels<Fp<P434, Lanes<4, 2>, Radix<28>>>();
#endif
  keep(&planted::jump);
  keep(&planted::address);
  keep(&planted::division);
}
