// Targets that fail their self-test, and must therefore never be called. The linker takes these in
// place of the archive's.
#include "../../capi/sqisign_implementation.hpp"

namespace {

[[maybe_unused]] const capi::Implementation* wrong() {
  static constexpr auto code = [] {
    capi::Implementation table{};
    table.public_key_size = 64;
    table.secret_key_size = 74;
    table.self_test = [] { return false; };
    return table;
  }();
  return &code;
}

[[maybe_unused]] const capi::SqisignImplementation* wrong_level() {
  static constexpr auto code = [] {
    capi::SqisignImplementation table{};
    table.self_test = [] { return false; };
    return table;
  }();
  return &code;
}

}  // namespace

#ifdef WRONG_PORTABLE
const capi::Implementation* capi_portable(int /*set*/) { return wrong(); }
const capi::SqisignImplementation* capi_sqisign_portable(int /*level*/) { return wrong_level(); }
#endif
#ifdef WRONG_AVX2
const capi::Implementation* capi_avx2(int /*set*/) { return wrong(); }
const capi::SqisignImplementation* capi_sqisign_avx2(int /*level*/) { return wrong_level(); }
#endif
#ifdef WRONG_AVX512F
const capi::Implementation* capi_avx512f(int /*set*/) { return wrong(); }
const capi::SqisignImplementation* capi_sqisign_avx512f(int /*level*/) { return wrong_level(); }
#endif
#ifdef WRONG_AVX512IFMA
const capi::Implementation* capi_avx512ifma(int /*set*/) { return wrong(); }
const capi::SqisignImplementation* capi_sqisign_avx512ifma(int /*level*/) { return wrong_level(); }
#endif
