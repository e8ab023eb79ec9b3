/// \file
/// Compiling a protocol once for a whole program.
#pragma once

#include <isosimd/core/detail/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// Holds the heavy code of a `Csidh`, a `Ctidh`, a `Sqisign` or an `insecure::Sike`. It has no
/// public member. With these two lines, a file that calls the protocol compiles none of it:
///
///     extern template struct isosimd::Compiled<Nike>;  // in a header
///     template struct isosimd::Compiled<Nike>;         // in one source file
///
/// Both must be compiled for the same target. Without them, each file compiles what it uses.
///
/// `Compiled<Nike::PublicKey>` does the same for `PublicKey::from_bytes`. All protocols with one
/// prime and base curve share that key type, so a program needs it once for them all.
template <class Protocol>
struct Compiled {
  static_assert(sizeof(Protocol) == 0,
                "Compiled takes a Csidh, a Ctidh, their PublicKey, a Sqisign or an insecure::Sike");
};

}  // namespace isosimd::inline ISOSIMD_TARGET
