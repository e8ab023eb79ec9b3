/// \file
/// The wire formats of a curve's coefficient.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/constants.hpp>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// How the coefficient A of a CSIDH or CTIDH curve is written, as a little-endian integer.
enum class Format : std::uint8_t {
  montgomery,  ///< A * 2^(8 * bytes) modulo p, as highctidh and CIRCL have it
  plain,       ///< A itself
};

namespace detail {

template <class P>
inline constexpr std::size_t coefficient_size = (P::bits + 7) / 8;

template <class P>
using CoefficientBytes = std::array<std::uint8_t, coefficient_size<P>>;

/// Rewrites a coefficient below p in another format, in constant time.
template <class P>
void reformat(CoefficientBytes<P>& bytes, Format from, Format to) {
  if (from == to) return;
  auto value = words_from_bytes<P::value.size()>(bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (to == Format::plain) {
      value = divided_by_power_of_two<P>(value, 8);
    } else {
      for (int bit = 0; bit < 8; ++bit)
        subtract_if_possible(value, P::value, scale_words(value, 2));
    }
  }
  words_to_bytes(bytes, value);
}

/// The lanes of F from coefficients below p in the Montgomery format.
template <class F>
F import_coefficients(const std::array<typename F::Bytes, F::lanes>& bytes) {
  return F::from_bytes_masked(bytes).value * F::template power_of_two<-8 * int{sizeof bytes[0]}>();
}

template <class F>
std::array<typename F::Bytes, F::lanes> export_coefficients(const F& a) {
  return F(a * F::template power_of_two<8 * int{sizeof(typename F::Bytes)}>()).to_bytes();
}

}  // namespace detail
}  // namespace isosimd::inline ISOSIMD_TARGET
