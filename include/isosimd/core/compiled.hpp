/// \file
/// Compiling a protocol once for a whole program.
#pragma once

#include <isosimd/detail/core/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// Holds all the heavy code of a `Csidh`, a `Ctidh` or an `insecure::Sike`, and nothing to call.
/// With these two lines, a file that uses the protocol and its keys compiles none of that code:
///
///     extern template struct isosimd::Compiled<Nike>;  // in a header
///     template struct isosimd::Compiled<Nike>;         // in one source file
///
/// Both must be compiled for the same target. Without them, each file compiles what it uses.
template <class Protocol>
struct Compiled {
  static_assert(sizeof(Protocol) == 0, "Compiled takes a Csidh, a Ctidh or an insecure::Sike");
};

}  // namespace isosimd::inline ISOSIMD_TARGET
