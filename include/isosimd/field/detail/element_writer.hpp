/// \file
/// Field elements in decimal, as Sage, PARI and Magma all print them.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/detail/integer/big_integer.hpp>
#include <isosimd/field/fp.hpp>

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

/// One lane as "2", "i", "3*i" or "3*i + 2". The lane must exist, and only it becomes public.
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

/// How a T prints. A specialisation has `lanes`, and `text(value, lane)` for one of them. Only
/// field/text.hpp uses these, so nothing prints without that header.
template <class T>
struct Writer {};

template <Field F>
struct Writer<F> {
  static constexpr std::size_t lanes = F::lanes;
  static std::string text(const F& x, std::size_t lane) { return lane_text(x, lane); }
};

template <class T>
concept Writable = requires { Writer<T>::lanes; };

/// A value that prints, and is not an element. Elements have overloads that take expressions.
template <class T>
concept WritableCompound = Writable<T> && !Value<T>;

/// A lane that is not valid prints as a word, since its zero would pass for a result.
template <std::size_t Lanes>
std::string text_if_valid(const Mask<Lanes>& valid, std::size_t lane, const std::string& text) {
  return declassify(valid.words()[lane]) != 0 ? text : "none";
}

template <Writable T>
struct Writer<Masked<T>> {
  static constexpr std::size_t lanes = Writer<T>::lanes;
  static std::string text(const Masked<T>& result, std::size_t lane) {
    return text_if_valid(result.valid, lane, Writer<T>::text(result.value, lane));
  }
};

/// All lanes as a list in square brackets. A single lane has no brackets.
template <class T>
std::string all_lanes_text(const T& value) {
  std::string text = Writer<T>::text(value, 0);
  for (std::size_t lane = 1; lane < Writer<T>::lanes; ++lane) {
    text.append(", ").append(Writer<T>::text(value, lane));
  }
  return Writer<T>::lanes == 1 ? text : "[" + text + "]";
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
