// A backend that fails its self-test, and must therefore never be called.
#include "../../capi/backend.hpp"

const capi::Backend* isosimd_backend_2(int /*set*/) {
  static constexpr capi::Backend backend{74, 64, [] { return false; }, nullptr, nullptr, nullptr};
  return &backend;
}
