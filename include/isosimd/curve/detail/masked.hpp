/// \file
/// Results whose lanes may have failed.
#pragma once

#include <isosimd/field/predicates.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The value, cleared in the lanes that are not valid.
template <class T>
Masked<T> masked(T value, const typename T::Mask& valid) {
  conditional_assign(~valid, value, T{});
  return {value, valid};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
