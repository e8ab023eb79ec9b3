// Eight-way Montgomery multiplication modulo the CSIDH-512 prime (ten 52-bit limbs) with
// AVX-512 IFMA, checked against bit-serial scalar arithmetic.
// Usage: montgomery [good|wrong] [extra multiplications, for timing]
#include <x86intrin.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

using u64 = std::uint64_t;
constexpr int N = 10;
constexpr u64 MASK = (u64{1} << 52) - 1;
using Limbs = std::array<u64, N>;

constexpr Limbs P = [] {  // 4 * (3 * 5 * ... * 373) * 587 - 1
  Limbs p{4 * 587};
  for (u64 l = 3; l <= 373; l += 2) {
    bool prime = true;
    for (u64 d = 3; d < l; d += 2) prime = prime && l % d;
    u64 carry = 0;
    if (prime)
      for (u64& x : p) carry += x * l, x = carry & MASK, carry >>= 52;
  }
  --p[0];
  return p;
}();
constexpr u64 W = [] {  // -1/p mod 2^52
  u64 x = 1;
  for (int i = 0; i < 6; ++i) x *= 2 - P[0] * x;
  return -x & MASK;
}();

struct Batch {
  __m512i limb[N];
};

// r = a * b / 2^520 mod p, in [0, 2p). `Wrong` drops one high product.
template <bool Wrong>
[[gnu::noinline]] void multiply(Batch& r, const Batch& a, const Batch& b) {
  const __m512i zero = _mm512_setzero_si512();
  __m512i t[2 * N] = {};
#pragma GCC unroll 10
  for (int i = 0; i < N; ++i) {
#pragma GCC unroll 10
    for (int j = 0; j < N; ++j) {
      t[i + j] = _mm512_madd52lo_epu64(t[i + j], a.limb[i], b.limb[j]);
      if (Wrong && i == 3 && j == 7) continue;
      t[i + j + 1] = _mm512_madd52hi_epu64(t[i + j + 1], a.limb[i], b.limb[j]);
    }
  }
#pragma GCC unroll 10
  for (int i = 0; i < N; ++i) {
    const __m512i q = _mm512_madd52lo_epu64(zero, t[i], _mm512_set1_epi64(W));
#pragma GCC unroll 10
    for (int j = 0; j < N; ++j) {
      t[i + j] = _mm512_madd52lo_epu64(t[i + j], q, _mm512_set1_epi64(P[j]));
      t[i + j + 1] = _mm512_madd52hi_epu64(t[i + j + 1], q, _mm512_set1_epi64(P[j]));
    }
    t[i + 1] = _mm512_add_epi64(t[i + 1], _mm512_srli_epi64(t[i], 52));
  }
#pragma GCC unroll 10
  for (int i = N; i < 2 * N; ++i) {
    if (i + 1 < 2 * N) t[i + 1] = _mm512_add_epi64(t[i + 1], _mm512_srli_epi64(t[i], 52));
    r.limb[i - N] = _mm512_and_si512(t[i], _mm512_set1_epi64(MASK));
  }
}

static Limbs reduce(const Limbs& x) {  // [0, 2p) -> [0, p)
  Limbs d;
  u64 borrow = 0;
  for (int i = 0; i < N; ++i) d[i] = x[i] - P[i] - borrow, borrow = d[i] >> 63, d[i] &= MASK;
  return borrow ? x : d;
}

static Limbs reference(const Limbs& a, const Limbs& b) {
  Limbs r{};
  for (int bit = 0; bit < 52 * N; ++bit) {  // r = (r + a_bit * b + odd * p) / 2
    const u64 set = a[bit / 52] >> bit % 52 & 1, odd = (r[0] + set * b[0]) & 1;
    u64 carry = 0;
    for (int i = 0; i < N; ++i)
      carry += r[i] + set * b[i] + odd * P[i], r[i] = carry & MASK, carry >>= 52;
    for (int i = 0; i < N; ++i) r[i] = r[i] >> 1 | (i + 1 < N ? (r[i + 1] & 1) << 51 : 0);
  }
  return reduce(r);
}

static Limbs lane(const Batch& x, int k) {
  Limbs r;
  for (int i = 0; i < N; ++i) r[i] = x.limb[i][k];
  return r;
}

int main(int argc, char** argv) {
  const auto mul = argc > 1 && std::string(argv[1]) == "wrong" ? multiply<true> : multiply<false>;
  std::mt19937_64 random(1);
  std::vector<Batch> inputs(21);
  for (Batch& x : inputs)
    for (int i = 0; i < N; ++i)
      for (int k = 0; k < 8; ++k) x.limb[i][k] = i + 1 < N ? random() & MASK : random() % P[i];

  int checked = 0, bad = 0;
  Batch r;
  for (std::size_t n = 1; n < inputs.size(); ++n) {
    mul(r, inputs[n - 1], inputs[n]);
    for (int k = 0; k < 8; ++k, ++checked)
      bad += reduce(lane(r, k)) != reference(lane(inputs[n - 1], k), lane(inputs[n], k));
  }
  std::printf("%d of %d products wrong\n", bad, checked);

  if (const long repeats = argc > 2 ? std::atol(argv[2]) : 0) {
    const u64 start = __rdtsc();
    for (long i = 0; i < repeats; ++i) mul(r, r, inputs[0]);
    std::printf("%.2f ticks per multiplication\n", double(__rdtsc() - start) / repeats);
  }
  return bad != 0;
}
