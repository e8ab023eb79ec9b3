// The functions of isosimd.h for public exponents.
#include <algorithm>
#include <vector>

#include "call.hpp"

using namespace capi;

int isosimd_ctidh_primes(int set, uint32_t* primes, size_t prime_count, int* twos) {
  return call(set, bytes_of(primes, prime_count), [&](const Implementation& code) -> int {
    if (twos == nullptr) return ISOSIMD_NULL_POINTER;
    if (prime_count != key_space(code).primes.size()) return ISOSIMD_WRONG_LENGTH;
    std::ranges::copy(key_space(code).primes, primes);
    *twos = key_space(code).twos;
    return ISOSIMD_OK;
  });
}

int isosimd_ctidh_twist(int set, isosimd_curve* twisted, const isosimd_curve* curve) {
  return call(set, bytes_of(twisted, 1), [&](const Implementation& code) -> int {
    if (curve == nullptr) return ISOSIMD_NULL_POINTER;
    const std::uint8_t* bytes = CurveFormat(code).read(*curve);
    if (bytes == nullptr) return ISOSIMD_NOT_VALIDATED;
    isosimd_curve result{};
    key_space(code).twist(result.opaque, bytes);
    CurveFormat(code).write(*twisted, result.opaque);
    return ISOSIMD_OK;
  });
}

int isosimd_ctidh_act_batch_vartime(int set, size_t count, isosimd_curve* results,
                                    const int32_t* exponents, size_t exponent_count,
                                    const isosimd_curve* curves, size_t curve_count,
                                    unsigned threads) {
  return isosimd_ctidh_act_batch_limited_vartime(set, count, results, exponents, exponent_count,
                                                 curves, curve_count, threads,
                                                 ISOSIMD_DEFAULT_MAX_NORM);
}

int isosimd_ctidh_act_batch_limited_vartime(int set, size_t count, isosimd_curve* results,
                                            const int32_t* exponents, size_t exponent_count,
                                            const isosimd_curve* curves, size_t curve_count,
                                            unsigned threads, uint64_t max_norm) {
  const std::size_t primes = isosimd_ctidh_secret_key_size(set);
  const bool fits = primes != 0 && exponent_count % primes == 0 && exponent_count / primes == count;
  return call(set, bytes_of(results, fits ? count : 0), [&](const Implementation& code) -> int {
    const std::span vectors(exponents, exponent_count);
    if (any_null(vectors, std::span(curves, curve_count))) return ISOSIMD_NULL_POINTER;
    if (!fits || (curve_count != count && curve_count != 1)) return ISOSIMD_WRONG_LENGTH;

    const std::size_t size = code.public_key_size;
    std::vector<std::uint8_t> keys(count * size);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint8_t* bytes = CurveFormat(code).read(curves[i % curve_count]);
      if (bytes == nullptr) return ISOSIMD_NOT_VALIDATED;
      std::copy_n(bytes, size, &keys[i * size]);
    }
    if (const int status = code.act_vartime(keys, vectors, threads, max_norm)) return status;
    for (std::size_t i = 0; i < count; ++i) CurveFormat(code).write(results[i], &keys[i * size]);
    return ISOSIMD_OK;
  });
}
