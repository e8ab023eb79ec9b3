// The target for this CPU, chosen once.
#pragma once

#include "backend.hpp"

namespace capi {

struct Choice {
  int status = ISOSIMD_NO_BACKEND;  ///< Why there is none.
  const char* name = "";
  Target* target = nullptr;

  /// Null if there is no target, or no such set.
  [[nodiscard]] const Backend* backend(int set) const {
    return target != nullptr ? target(set) : nullptr;
  }
};

/// The fastest target that runs here and passes its self-test.
const Choice& choice();

}  // namespace capi
