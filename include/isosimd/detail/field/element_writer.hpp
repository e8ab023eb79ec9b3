/// \file
/// Field elements in decimal, as Sage, PARI and Magma all print them.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/detail/expression/nodes.hpp>
#include <isosimd/detail/integer/big_integer.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET::detail {

inline std::string decimal_vartime(BigInteger natural) {
  constexpr std::size_t group = 19;
  std::string text;
  for (;;) {
    const std::string digits = std::to_string(natural.divide_by_word(10'000'000'000'000'000'000U));
    text.insert(0, digits);
    if (natural.is_zero()) return text;
    text.insert(0, group - digits.size(), '0');
  }
}

/// "2", "i", "3*i" or "3*i + 2". This lane, which must exist, alone becomes public.
template <class F>
std::string lane_text(const F& x, std::size_t lane) {
  if constexpr (HasBase<F>) {
    std::string real = lane_text(x.real(), lane);
    const std::string imaginary = lane_text(x.imaginary(), lane);
    if (imaginary == "0") return real;
    return (imaginary == "1" ? "i" : imaginary + "*i") + (real == "0" ? "" : " + " + real);
  } else {
    const typename F::Bytes bytes = declassify(x.lane(lane));
    return decimal_vartime(BigInteger(words_from_bytes<F::Prime::value.size()>(bytes)));
  }
}

/// One lane as it is, and several as a list in square brackets.
template <class F>
std::string all_lanes_text(const F& x) {
  std::string text = lane_text(x, 0);
  for (std::size_t lane = 1; lane < F::lanes; ++lane) text.append(", ").append(lane_text(x, lane));
  return F::lanes == 1 ? text : "[" + text + "]";
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
