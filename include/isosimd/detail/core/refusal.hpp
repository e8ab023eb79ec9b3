/// \file
/// Overloads that exist only to answer a mistake with one sentence.
#pragma once

#include <isosimd/detail/core/literal.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Literal>
struct Says;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

/// Declares a function template, over the types L and R, whose use is an error that quotes the
/// sentence. Unlike a `static_assert`, it leaves a `requires` false, as test frameworks need.
/// g++ 12 ignores `unavailable` there, and Clang lists every candidate beside a deleted function.
///
/// The second macro does so for a friend, written without its return type: g++ 12 gives a deleted
/// friend no default template arguments.
#if defined(__clang__)
#define ISOSIMD_REFUSE(sentence, ...)       \
  template <class L = void, class R = void> \
  __attribute__((unavailable(sentence))) __VA_ARGS__
#define ISOSIMD_REFUSE_FRIEND(sentence, ...) \
  ISOSIMD_REFUSE(sentence, friend void __VA_ARGS__) {}
#else
#define ISOSIMD_REFUSE(sentence, ...)                                               \
  template <class Mistake = detail::Says<sentence>, class L = void, class R = void> \
  __VA_ARGS__ = delete
#define ISOSIMD_REFUSE_FRIEND(sentence, ...) \
  template <class...>                        \
  friend detail::Says<sentence> __VA_ARGS__ = delete;
#endif
