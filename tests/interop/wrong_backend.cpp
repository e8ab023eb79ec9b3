// Targets that fail their self-test, and must therefore never be called. The linker takes these in
// place of the archive's.
#include "../../capi/backend.hpp"

namespace {

[[maybe_unused]] const capi::Backend* wrong() {
  static constexpr auto backend = [] {
    capi::Backend table{};
    table.self_test = [] { return false; };
    return table;
  }();
  return &backend;
}

}  // namespace

#ifdef WRONG_PORTABLE
const capi::Backend* capi_portable(int /*set*/) { return wrong(); }
#endif
#ifdef WRONG_AVX2
const capi::Backend* capi_avx2(int /*set*/) { return wrong(); }
#endif
#ifdef WRONG_AVX512F
const capi::Backend* capi_avx512f(int /*set*/) { return wrong(); }
#endif
#ifdef WRONG_AVX512IFMA
const capi::Backend* capi_avx512ifma(int /*set*/) { return wrong(); }
#endif
