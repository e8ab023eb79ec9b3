/// \file
/// Forwards to core/compiled.hpp. Each protocol's header includes that too.
#pragma once

#include <isosimd/core/compiled.hpp>
