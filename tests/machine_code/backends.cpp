// The backends whose machine code `./dev test machine-code` reads. This program is never run.
#include <isosimd/curve/detail/cubical.hpp>
#include <isosimd/field/field.hpp>

using namespace isosimd;

template <class F>
using Element = detail::ElementOf<F>;

namespace checked {

/// On an IFMA target, each of these must use the 52-bit multiplier and no other.
template <class F>
ISOSIMD_NOINLINE void products(Element<F>& x, Element<F>& y) {
  using K = detail::BackendOf<F>;
  K::multiply(x, x, y);
  K::square(y, x);
  typename K::Wide wide;
  K::product(wide, x, y);
  K::add_product(wide, y, y);
  K::reduce(x, wide);
  if constexpr (detail::MultipliesComplex<K>) {
    K::multiply_complex(x, y, x, y, y, x);
  }
  if constexpr (detail::SquaresComplex<K>) {
    K::template square_complex<K::limits.reduced>(x, y, x, y);
  }
}

template <class F>
ISOSIMD_NOINLINE void sums(Element<F>& x, Element<F>& y, const typename F::Mask& mask) {
  using K = detail::BackendOf<F>;
  K::add(x, x, y);
  K::template subtract<K::limits.reduced>(y, x, y);
  K::carry(x, x);
  K::template partial_reduce<K::limits.storable>(y, y);
  K::select(x, mask, x, y);
}

template <class G>
[[gnu::noinline, gnu::flatten]] void formulas(G& p, G& q, detail::Sums<G>& sums,
                                              detail::PackedCurve<G>& curve,
                                              detail::formula::Isogeny<3, G>& three,
                                              detail::formula::Isogeny<4, G>& four) {
  using namespace detail::formula;
  double_point(p, p, curve);
  double_by_squares(sums, q);
  triple_point(p, p, curve);
  add_points(p, p, q, q);
  add_cubical_points(p, p, q, q);
  three.generate(p, curve);
  three.push(p);
  four.generate(p, curve);
  four.push(p);
}

/// The loops, with their secret bits and exchanges.
template <class F, class G>
[[gnu::noinline, gnu::flatten]] void ladders(detail::ThreePointLadder<F>& ladder, G& points,
                                             const G& known, const std::uint8_t* scalar) {
  const detail::ScalarsOf<F> scalars{std::span(scalar, 32)};
  ladder.run(scalars, 256);
  detail::formula::montgomery_ladder(
      points, known, 256, [&](std::size_t bit) { return detail::lanes_with_bit<F>(scalars, bit); });
}

template <class F>
[[gnu::noinline, gnu::flatten]] void moves(detail::Pairs<F>& all, detail::Pair<F>& pair,
                                           detail::Pair<F>& other, std::size_t index,
                                           const typename F::Mask& mask) {
  detail::take_pair(pair, all, index);
  conditional_swap(mask, pair, other);
  conditional_assign(mask, pair, other);
  detail::put_pair(all, index, pair);
}

/// Their first argument is a table of addresses, which the check takes as public.
template <class F, std::size_t N>
[[gnu::noinline, gnu::flatten]] void by_table_in(const detail::WaySources<F, N>& table,
                                                 Element<Packed<F, N>>& x) {
  detail::StorageOf<F, N>::pack(x, table);
}

template <class F, std::size_t N>
[[gnu::noinline, gnu::flatten]] void by_table_out(const detail::WayDestinations<F, N>& table,
                                                  const Element<Packed<F, N>>& x) {
  detail::StorageOf<F, N>::unpack(table, x);
}

}  // namespace checked

/// One leak of each kind, a call deep, which the check must find.
namespace planted {

using Leaky = Element<Fp<P511>>;

ISOSIMD_NOINLINE std::uint64_t secret_bits(const Leaky& x) {
  return detail::lanes_as<std::uint64_t>(detail::pinned(x[0] + x[1])).builtin()[3];
}

ISOSIMD_NOINLINE void jump(Leaky& x) {
  if (secret_bits(x) % 2 == 1) detail::BackendOf<Fp<P511>>::square(x, x);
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
void keep_backends() {
  (keep(&checked::products<F>), ...);
  (keep(&checked::sums<F>), ...);
}

template <class... F>
void keep_packed() {
  (keep(&checked::formulas<detail::Pair<F>>), ...);
  (keep(&checked::formulas<detail::Pairs<F>>), ...);
  (keep(&checked::ladders<F, Packed<F, 4>>), ...);
  (keep(&checked::ladders<F, detail::Pairs<F>>), ...);
  (keep(&checked::moves<F>), ...);
  (keep(&checked::by_table_in<F, 2>), ...);
  (keep(&checked::by_table_in<F, detail::Pairs<F>::size>), ...);
  (keep(&checked::by_table_out<F, 2>), ...);
  (keep(&checked::by_table_out<F, detail::Pairs<F>::size>), ...);
}

}  // namespace

int main() {
  keep_backends<Fp<P511>, Fp<P503>, Fp<P2047>, Fp<P4095>, LowLatencyFp<P511>,
                LowLatencyFp<P1020>>();
#if defined(__AVX512IFMA__)
  keep_backends<Fp<P1020, Lanes<4>>, LowLatencyFp<P2047>, Fp<P1020, Lanes<8>, Radix<52>>>();
  keep_backends<Fp<P503, Lanes<4, 2>, Radix<51>>,
                Fp<P511, Lanes<2, 4>, Radix<43>, WordByWordReduction, KoggeStoneCarry>>();
  keep_backends<Fp<P511, Lanes<8>, Radix<52>, PrecomputedReduction>>();  // for two IFMA units
  keep_packed<LowLatencyFp<P511>, Fp2<LowLatencyFp<P434>>>();
#else
  keep_backends<Fp<P434, Lanes<4, 2>, Radix<28>>>();
#endif
  keep(&planted::jump);
  keep(&planted::address);
  keep(&planted::division);
}
