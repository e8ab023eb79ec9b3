/// \file
/// What the library needs of a processor besides arithmetic. Each processor_*.hpp defines:
///
/// - `FloatControl` and `TimingControl`, the modes that a `ModeScope` sets;
/// - `clear_registers()`, which zeroes every register that a callee need not preserve;
/// - `call_on_stack(top, function, argument)`, which ignores `top` unless `switches_stacks`;
/// - `pause_core()`, the hint to the processor in a spin loop.
#pragma once

#if defined(__x86_64__)
#include <isosimd/core/detail/processor_x86.hpp>
#elif defined(__aarch64__)
#include <isosimd/core/detail/processor_arm.hpp>
#else
#include <isosimd/core/detail/processor_generic.hpp>
#endif
