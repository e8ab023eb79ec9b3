/// \file
/// Turns a call that fits no overload of a function into a compile error of one sentence.
#pragma once

#include <isosimd/core/detail/refusal.hpp>

#include <initializer_list>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Takes any argument by conversion, so a real overload that applies is the better match.
struct AnyArgument {
  AnyArgument() = default;
  template <class T>
  AnyArgument(const T&);  // NOLINT: it stands for the argument
  template <class T>
  AnyArgument(std::initializer_list<T>);
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

/// Declares the overload of `name` that quotes `sentence`, with or without a prime as its template
/// argument.
#define ISOSIMD_REFUSE_OTHER_CALLS(name, sentence)                                             \
  ISOSIMD_REFUSE_OVER(unsigned L = 0, sentence,                                                \
                      detail::Refused name(detail::AnyArgument = {}, detail::AnyArgument = {}, \
                                           detail::AnyArgument = {}, detail::AnyArgument = {}, \
                                           detail::AnyArgument = {}, detail::AnyArgument = {}))
