/// \file
/// Overloads whose only purpose is to turn a mistake into a one-sentence compile error.
#pragma once

#include <isosimd/core/detail/literal.hpp>

#include <iosfwd>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Literal>
struct Says;

/// What a refused function returns. It passes for any value, because Clang drops the sentence if
/// the declaration around the call is invalid too, as `auto x = f()` would be for `void`.
struct Refused {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor): nothing ever calls it.

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                                      Refused /*unused*/) {
    return stream;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

/// Declares a function template over the types L and R. Using it is a compile error that quotes
/// `sentence`. Unlike a `static_assert`, it makes a `requires` expression false, which test
/// frameworks rely on. Clang gets an `unavailable` function, because it lists every candidate when
/// a deleted one is chosen. g++ gets a deleted one, because g++ 12 ignores `unavailable` in a
/// `requires`.
#if defined(__clang__)
#define ISOSIMD_REFUSE(sentence, ...)       \
  template <class L = void, class R = void> \
  __attribute__((unavailable(sentence))) __VA_ARGS__
#else
#define ISOSIMD_REFUSE(sentence, ...)                                               \
  template <class Mistake = detail::Says<sentence>, class L = void, class R = void> \
  __VA_ARGS__ = delete
#endif

/// The same for a function whose callers may give a template argument, which `parameter` declares.
#if defined(__clang__)
#define ISOSIMD_REFUSE_OVER(parameter, sentence, ...) \
  template <parameter>                                \
  __attribute__((unavailable(sentence))) __VA_ARGS__
#else
#define ISOSIMD_REFUSE_OVER(parameter, sentence, ...)          \
  template <parameter, class Mistake = detail::Says<sentence>> \
  __VA_ARGS__ = delete
#endif
