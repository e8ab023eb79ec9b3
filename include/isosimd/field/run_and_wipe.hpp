/// \file
/// The frame around every long computation on secrets.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/core/secret.hpp>
#include <isosimd/field/fp.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The stack that a protocol over F may use in an optimised build. The deepest calls hold about 20
/// elements of the kernel's lanes, and the cap leaves a 128 KiB stack room for the callers.
template <Field F>
inline constexpr std::size_t stack_size =
    std::min<std::size_t>(108 * 1024, 24 * 1024 + 28 * F::ways * sizeof(F));

/// Calls work() in the floating-point environment of F, and then wipes the stack that it used.
template <Field F, class Work>
void run_and_wipe(Work work) {
  without_trace<stack_size<F>>([&] {
    [[maybe_unused]] const typename KernelOf<F>::Environment environment;
    work();
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
