/// \file
/// For AVX-512: sums with a sign per lane, by mask registers, and permutations by an immediate.
#pragma once

#include <isosimd/simd/detail/signs.hpp>
#include <isosimd/simd/detail/x86/intrinsics.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(__AVX512F__)
/// For each of these patterns, g++ 12 would use `vpermq` with a vector of indices, which is slower.
template <std::array Sources, class T, int Lanes>
  requires(Lanes == 8 && std::integral<T>)
ISOSIMD_INLINE inline Vector<T, Lanes> permuted(Vector<T, Lanes> x) {
  using V = Vector<T, Lanes>;
  constexpr auto from = [](int i) { return Sources[static_cast<std::size_t>(i)]; };
  const auto all = x.reg.data;
  if constexpr (Sources == tabulated<8>([](int i) { return i; })) {
    return x;
  } else if constexpr (Sources == tabulated<8>([&](int i) { return (i & 6) + from(i) % 2; })) {
    constexpr int choice = [&] {
      int bits = 0;
      for (int i = 0; i < 8; ++i) bits |= from(i) % 2 << i;
      return bits;
    }();
    return from_register<V>(_mm512_maskz_permute_pd(0xff, __m512d(all), choice));
  } else if constexpr (Sources == tabulated<8>([&](int i) { return (i & 4) + from(i % 4) % 4; })) {
    constexpr int choice = from(0) | from(1) << 2 | from(2) << 4 | from(3) << 6;
    return from_register<V>(_mm512_maskz_permutex_epi64(0xff, all, choice));
  } else if constexpr (Sources == tabulated<8>([&](int i) { return (from(i & 6) & 6) + i % 2; })) {
    constexpr int choice = from(0) / 2 | from(2) << 1 | from(4) << 3 | from(6) << 5;
    return from_register<V>(_mm512_maskz_shuffle_i64x2(0xff, all, all, choice));
  } else {
    return rearranged<Sources>(x, x);
  }
}

template <std::array Signs, int Sign>
inline constexpr __mmask8 lanes_with_sign = [] {
  unsigned bits = 0;
  for (std::size_t i = 0; i < 8; ++i) bits |= unsigned{Signs[i] == Sign} << i;
  return static_cast<__mmask8>(bits);
}();

template <std::array Signs, class T, int Lanes>
  requires(Lanes == 8 && std::integral<T>)
ISOSIMD_INLINE inline Vector<T, Lanes> add_signed(Vector<T, Lanes> x, Vector<T, Lanes> y) {
  constexpr __mmask8 plus = lanes_with_sign<Signs, 1>;
  constexpr __mmask8 minus = lanes_with_sign<Signs, -1>;
  auto sum = x.reg.data;
  if constexpr (plus != 0) sum = _mm512_mask_add_epi64(sum, plus, sum, y.reg.data);
  if constexpr (minus != 0) sum = _mm512_mask_sub_epi64(sum, minus, sum, y.reg.data);
  return from_register<Vector<T, Lanes>>(sum);
}

template <std::array Signs, class T, int Lanes>
  requires(Lanes == 8 && std::integral<T>)
ISOSIMD_INLINE inline Vector<T, Lanes> with_signs(Vector<T, Lanes> y) {
  constexpr __mmask8 plus = lanes_with_sign<Signs, 1>;
  constexpr __mmask8 minus = lanes_with_sign<Signs, -1>;
  const auto all = y.reg.data;
  auto kept = (plus | minus) == 0xff ? all : _mm512_maskz_mov_epi64(plus, all);
  if constexpr (minus != 0) kept = _mm512_mask_sub_epi64(kept, minus, __m512i{}, all);
  return from_register<Vector<T, Lanes>>(kept);
}
#endif

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
