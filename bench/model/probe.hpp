/// \file
/// Marks the operations that `./dev bench model` traces.
#pragma once

#include <isosimd/field/field.hpp>

#include <cstdio>
#include <string>
#include <tuple>

/// The tool models whatever runs between this function's call and the return to it.
extern "C" [[gnu::noinline]] inline void isosimd_model_trace(void (*operation)()) {
  void (*volatile const opaque)() = operation;  // Neither inlined,
  opaque();
  asm volatile("nop");  // nor a tail call.
}

namespace model {

/// The kernels are constant-time, so their trace does not depend on these values.
template <class F>
inline F operands[4];

/// Prints the name, and runs the operation under the trace.
inline void probe(const std::string& name, void (*operation)()) {
  std::puts(name.c_str());
  isosimd_model_trace(operation);
}

template <class F>
void probe_products(const std::string& name) {
  probe(name + " mul", [] { operands<F>[0] = operands<F>[1] * operands<F>[2]; });
  probe(name + " sqr", [] { operands<F>[0] = square(operands<F>[1]); });
}

/// Four products of sums in a `SideBySide` field, with the moves into its lanes and back.
template <class F>
void probe_together(const std::string& name) {
  probe(name + " 4 mul, side by side", [] {
    auto& [a, b, c, d] = operands<F>;
    assign_together(std::tie(a, b, c, d), (a + b) * (a - b), (b + c) * (b - c), (c + d) * (c - d),
                    (d + d) * d);
  });
}

}  // namespace model
