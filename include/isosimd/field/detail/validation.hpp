/// \file
/// The checks that `Fp` and `Fp2` make of their arguments.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/detail/fail.hpp>
#include <isosimd/core/result.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The value of a `Masked<F>` if all its lanes are valid. Only that one bit becomes public.
template <class F>
Result<F> if_all_canonical(const auto& imported) {
  std::uint64_t all_valid = 1;
  for (const std::uint64_t valid : imported.valid.words()) all_valid &= valid;
  if (declassify(all_valid) == 0) return Error::not_canonical;
  return imported.value;
}

/// Returns `lane`. An index that is out of range is a programming error, and ends the program.
inline std::size_t checked_lane(std::size_t lane, std::size_t lanes) {
  if (lane >= lanes) fail("a lane index is beyond the field's lane count");
  return lane;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
