/// \file
/// A curve's coefficient A as bytes. Keys hold A * 2^(8 * bytes) modulo p, which is
/// `Format::montgomery`. That factor is independent of the field's own Montgomery form.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P>
inline constexpr std::size_t coefficient_size = (P::bits + 7) / 8;

template <class P>
using CoefficientBytes = std::array<std::uint8_t, coefficient_size<P>>;

/// `make_plain` and `make_montgomery` convert a coefficient below p in place, in constant time.
template <class P>
void make_plain(CoefficientBytes<P>& bytes) {
  auto value = words_from_bytes<P::value.size()>(bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) value = divided_by_power_of_two<P>(value, 8);
  words_to_bytes(bytes, value);
}

template <class P>
void make_montgomery(CoefficientBytes<P>& bytes) {
  auto value = words_from_bytes<P::value.size()>(bytes);
  for (std::size_t i = 0; i < 8 * bytes.size(); ++i)
    subtract_if_possible(value, P::value, scale_words(value, 2));
  words_to_bytes(bytes, value);
}

/// Replaces A with -A modulo p. It works in either format.
template <class P>
constexpr void negate_coefficient(CoefficientBytes<P>& bytes) {
  Residue<P> opposite = P::value;
  subtract_words(opposite, words_from_bytes<P::value.size()>(bytes));
  subtract_if_possible(opposite, P::value);
  words_to_bytes(bytes, opposite);
}

/// Reads a coefficient into each lane of F. Each is below p, and in `Format::montgomery`.
template <class F>
F import_coefficients(const std::array<typename F::Bytes, F::lanes>& bytes) {
  return F::from_bytes_masked(bytes).value * F::template power_of_two<-8 * int{sizeof bytes[0]}>();
}

template <class F>
std::array<typename F::Bytes, F::lanes> export_coefficients(const F& a) {
  return F(a * F::template power_of_two<8 * int{sizeof(typename F::Bytes)}>()).to_bytes();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
