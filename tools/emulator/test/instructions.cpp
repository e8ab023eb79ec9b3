// Checks the emulator itself: AVX-512 instructions that multi-precision code relies on,
// each against its scalar definition. Add a line before relying on a new instruction.
#include <immintrin.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>

using u64 = std::uint64_t;
using i64 = std::int64_t;
using u128 = unsigned __int128;
constexpr u64 M52 = (u64{1} << 52) - 1;

struct Inputs {
  u64 a[8], b[8], c[8];
  __mmask8 k;
};
static int checks, failures;

// Keeps the compiler from using vector instructions for the expected value.
static u64 scalar(u64 x) {
  asm volatile("" : "+r"(x));
  return x;
}

static void check(const char* name, __m512i (*vector)(const Inputs&),
                  u64 (*lane)(const Inputs&, int)) {
  const u64 edges[] = {0, 1, 51, 52, 63, 64, 0xFFFFFFFF, M52, M52 + 1, u64{1} << 63, ~u64{0}};
  std::mt19937_64 random(1);
  auto pick = [&] { return random() % 3 ? random() : edges[random() % std::size(edges)]; };
  ++checks;
  for (int round = 0; round < 200; ++round) {
    Inputs in;
    for (int i = 0; i < 8; ++i) in.a[i] = pick(), in.b[i] = pick(), in.c[i] = pick();
    in.k = random();
    u64 got[8];
    _mm512_storeu_si512(got, vector(in));
    for (int i = 0; i < 8; ++i)
      if (got[i] != lane(in, i)) {
        std::printf("MISMATCH %s: lane %d a=%lx b=%lx c=%lx k=%x got %lx, expected %lx\n", name, i,
                    in.a[i], in.b[i], in.c[i], in.k, got[i], lane(in, i));
        ++failures;
        return;
      }
  }
}

// In `vector`: A, B, C and the mask K. In `lane`: a, b, c, the mask bit k and the index i.
#define CHECK(vector, lane)                                                                  \
  check(                                                                                     \
      #vector,                                                                               \
      [](const Inputs& in) -> __m512i {                                                      \
        [[maybe_unused]] __m512i A = _mm512_loadu_si512(in.a), B = _mm512_loadu_si512(in.b), \
                                 C = _mm512_loadu_si512(in.c);                               \
        [[maybe_unused]] __mmask8 K = in.k;                                                  \
        return vector;                                                                       \
      },                                                                                     \
      [](const Inputs& in, int i) -> u64 {                                                   \
        [[maybe_unused]] u64 a = scalar(in.a[i]), b = scalar(in.b[i]), c = scalar(in.c[i]),  \
                             k = in.k >> i & 1;                                              \
        return lane;                                                                         \
      })

static u64 lo(u64 x, u64 y) { return (x & M52) * (y & M52) & M52; }
static u64 hi(u64 x, u64 y) { return u128{x & M52} * (y & M52) >> 52; }
#define LOW256 _mm512_castsi512_si256

int main() {
  CHECK(_mm512_madd52lo_epu64(A, B, C), a + lo(b, c));
  CHECK(_mm512_madd52hi_epu64(A, B, C), a + hi(b, c));
  CHECK(_mm512_mask_madd52lo_epu64(A, K, B, C), k ? a + lo(b, c) : a);
  CHECK(_mm512_mask_madd52hi_epu64(A, K, B, C), k ? a + hi(b, c) : a);
  CHECK(_mm512_maskz_madd52lo_epu64(K, A, B, C), k ? a + lo(b, c) : 0);
  CHECK(_mm512_maskz_madd52hi_epu64(K, A, B, C), k ? a + hi(b, c) : 0);
  CHECK(_mm512_madd52hi_epu64(A, B, _mm512_set1_epi64(in.c[3])), a + hi(b, in.c[3]));
  CHECK(_mm512_zextsi256_si512(_mm256_madd52lo_epu64(LOW256(A), LOW256(B), LOW256(C))),
        i < 4 ? a + lo(b, c) : 0);
  CHECK(_mm512_zextsi256_si512(_mm256_madd52hi_epu64(LOW256(A), LOW256(B), LOW256(C))),
        i < 4 ? a + hi(b, c) : 0);
  CHECK(_mm512_add_epi64(A, B), a + b);
  CHECK(_mm512_sub_epi64(A, B), a - b);
  CHECK(_mm512_mask_add_epi64(C, K, A, B), k ? a + b : c);
  CHECK(_mm512_mask_sub_epi64(C, K, A, B), k ? a - b : c);
  CHECK(_mm512_maskz_add_epi64(K, A, B), k ? a + b : 0);
  CHECK(_mm512_mul_epu32(A, B), (a & 0xFFFFFFFF) * (b & 0xFFFFFFFF));
  CHECK(_mm512_mul_epi32(A, B), i64{std::int32_t(a)} * std::int32_t(b));
  CHECK(_mm512_mullo_epi64(A, B), a * b);
  CHECK(_mm512_and_si512(A, B), a & b);
  CHECK(_mm512_andnot_si512(A, B), ~a & b);
  CHECK(_mm512_or_si512(A, B), a | b);
  CHECK(_mm512_xor_si512(A, B), a ^ b);
  CHECK(_mm512_mask_xor_epi64(C, K, A, B), k ? a ^ b : c);
  CHECK(_mm512_ternarylogic_epi64(A, B, C, 0xCA), (a & b) | (~a & c));
  CHECK(_mm512_ternarylogic_epi64(A, B, C, 0xD2), a ^ (~b & c));
  CHECK(_mm512_slli_epi64(A, 12), a << 12);
  CHECK(_mm512_srli_epi64(A, 52), a >> 52);
  CHECK(_mm512_srai_epi64(A, 52), i64(a) >> 52);
  CHECK(_mm512_srai_epi64(A, 63), i64(a) >> 63);
  CHECK(_mm512_maskz_srli_epi64(K, A, 52), k ? a >> 52 : 0);
  CHECK(_mm512_sllv_epi64(A, B), b < 64 ? a << b : 0);
  CHECK(_mm512_srlv_epi64(A, B), b < 64 ? a >> b : 0);
  // Bochs 2.7 bug: VPSRAVQ by exactly 64 returns its input. Odd counts avoid that case.
  CHECK(_mm512_srav_epi64(A, B | 1), i64(a) >> (b < 64 ? b | 1 : 63));
  CHECK(_mm512_rol_epi64(A, 44), std::rotl(a, 44));
  CHECK(_mm512_ror_epi64(A, 44), std::rotr(a, 44));
  CHECK(_mm512_rolv_epi64(A, B), std::rotl(a, b & 63));
  CHECK(_mm512_shldi_epi64(A, B, 12), a << 12 | b >> 52);
  CHECK(_mm512_shrdi_epi64(A, B, 12), a >> 12 | b << 52);
  CHECK(_mm512_shldv_epi64(A, B, C), ((u128{a} << 64 | b) << (c & 63)) >> 64);
  CHECK(_mm512_shrdv_epi64(A, B, C), (u128{b} << 64 | a) >> (c & 63));
  CHECK(_mm512_min_epu64(A, B), a < b ? a : b);
  CHECK(_mm512_max_epi64(A, B), i64(a) > i64(b) ? a : b);
  CHECK(_mm512_abs_epi64(A), i64(a) < 0 ? -a : a);
  CHECK(_mm512_mask_blend_epi64(K, A, B), k ? b : a);
  CHECK(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(A, B)), -u64{a == b});
  CHECK(_mm512_movm_epi64(_mm512_cmplt_epu64_mask(A, B)), -u64{a < b});
  CHECK(_mm512_movm_epi64(_mm512_cmplt_epi64_mask(A, B)), -u64{i64(a) < i64(b)});
  CHECK(_mm512_movm_epi64(_mm512_test_epi64_mask(A, B)), -u64{(a & b) != 0});
  CHECK(_mm512_movm_epi64(_mm512_movepi64_mask(A)), i64(a) >> 63);
  CHECK(_mm512_permutexvar_epi64(A, B), in.b[a & 7]);
  CHECK(_mm512_mask_permutexvar_epi64(C, K, A, B), k ? in.b[a & 7] : c);
  CHECK(_mm512_permutex2var_epi64(A, B, C), (b & 8 ? in.c : in.a)[b & 7]);
  CHECK(_mm512_permutex_epi64(A, 0x1B), in.a[i ^ 3]);
  CHECK(_mm512_maskz_permutex_epi64(K, A, 0x1B), k ? in.a[i ^ 3] : 0);
  CHECK(_mm512_shuffle_epi32(A, _MM_PERM_BADC), in.a[i ^ 1]);
  CHECK(_mm512_shuffle_i64x2(A, B, 0x4E), i < 4 ? in.a[i + 4] : in.b[i - 4]);
  CHECK(_mm512_unpacklo_epi64(A, B), (i & 1 ? in.b : in.a)[i & 6]);
  CHECK(_mm512_unpackhi_epi64(A, B), (i & 1 ? in.b : in.a)[i | 1]);
  CHECK(_mm512_alignr_epi64(A, B, 1), i < 7 ? in.b[i + 1] : in.a[0]);
  CHECK(_mm512_alignr_epi64(A, B, 7), i ? in.a[i - 1] : in.b[7]);
  CHECK(_mm512_maskz_alignr_epi64(K, A, B, 3), !k ? 0 : i < 5 ? in.b[i + 3] : in.a[i - 5]);
  CHECK(_mm512_bsrli_epi128(A, 8), i & 1 ? 0 : in.a[i + 1]);
  CHECK(_mm512_maskz_loadu_epi64(K, in.a), k ? a : 0);
  CHECK(_mm512_maskz_set1_epi64(K, in.a[0]), k ? in.a[0] : 0);
  CHECK(_mm512_cvtepu32_epi64(_mm512_cvtepi64_epi32(A)), a & 0xFFFFFFFF);
  CHECK(_mm512_i64gather_epi64(A & 7, in.b, 8), in.b[a & 7]);
  CHECK(_mm512_cvttpd_epu64(_mm512_cvtepu64_pd(A & i64{M52})), a & M52);
  // The high half of a 52-bit product through floating-point FMA, rounding towards zero.
  CHECK(_mm512_castpd_si512(_mm512_fmadd_round_pd(
            _mm512_cvtepu64_pd(A & i64{M52}), _mm512_cvtepu64_pd(B & i64{M52}),
            _mm512_set1_pd(0x1p104), _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC)) &
            i64{M52},
        hi(a, b));
  // The case that repair_fma.c is for: all but the last 30 bits of the product cancel.
  CHECK(_mm512_cvttpd_epi64(_mm512_fmadd_pd(
            _mm512_cvtepi64_pd((A & i64(scalar(0))) + 0x3464b8a3585d),
            _mm512_set1_pd(0x1.ab33b3f07bdp+46), _mm512_set1_pd(-0x1.5dba5373873p+92))),
        -0x2868e15c);
  std::printf("%d of %d instruction checks failed\n", failures, checks);
  return failures != 0;
}
