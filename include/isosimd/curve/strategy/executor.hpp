/// \file
/// Forwards to schedule/executor.hpp.
#pragma once

#include <isosimd/schedule/executor.hpp>
