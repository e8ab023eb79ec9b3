// Choosing the backend for this CPU. This is compiled for the plainest CPU, and a backend is not
// even loaded unless it can run.
#pragma once

#include "backend.hpp"
#include "isosimd.h"

namespace capi {

struct Loaded {
  int status = ISOSIMD_NO_BACKEND;  ///< Why there is none.
  const char* target = "";
  decltype(&isosimd_backend_2) find = nullptr;
};

/// The fastest backend in this library's own folder that loads and passes its self-test.
Loaded load();

}  // namespace capi
