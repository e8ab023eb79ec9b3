// A target's entry point for one scheme. The scheme's sets are compiled in several units, so that
// cores can share the work, and this asks each unit in turn. The build defines:
//
//   ISOSIMD_ENTRY  the entry point's name
//   ISOSIMD_CODE   the type that it finds: `Implementation` or `SqisignImplementation`
//   ISOSIMD_UNITS  the function of each unit; it is undefined if no set is built
#include <initializer_list>

#ifndef ISOSIMD_ENTRY
#define ISOSIMD_ENTRY capi_portable
#define ISOSIMD_CODE Implementation
#define ISOSIMD_UNITS find_in_unit
#endif

namespace capi {

struct ISOSIMD_CODE;
using Unit = const ISOSIMD_CODE*(int set);
#ifdef ISOSIMD_UNITS
Unit ISOSIMD_UNITS;
#endif

extern "C" const ISOSIMD_CODE* ISOSIMD_ENTRY([[maybe_unused]] int set) {
#ifdef ISOSIMD_UNITS
  for (Unit* const unit : {ISOSIMD_UNITS}) {
    if (const ISOSIMD_CODE* const code = unit(set)) return code;
  }
#endif
  return nullptr;
}

}  // namespace capi
