/// \file
/// A known-answer test, with which a program can check its own build when it starts.
#pragma once

#include <isosimd/field/detail/known_answer.hpp>
#include <isosimd/field/fp.hpp>
#include <isosimd/field/named_primes.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// Whether this build computes correctly on this processor. It checks SHAKE256, `Fp<P>` and
/// `LowLatencyFp<P>` against a known answer, for a named prime P. It takes about a millisecond, or
/// several for P4095. If the build is for another SVE vector length it returns `false`, whereas any
/// other call would end the program. Like a protocol's call, it throws `std::bad_alloc` if memory
/// runs out.
template <class P = P511>
[[nodiscard]] bool self_test() {
  static_assert(detail::self_test_answer<P> != 0,
                "self_test has answers for the named primes only");
  return detail::has_vector_length() && detail::gives_self_test_answer<Fp<P>>() &&
         detail::gives_self_test_answer<LowLatencyFp<P>>();
}

}  // namespace isosimd::inline ISOSIMD_TARGET
