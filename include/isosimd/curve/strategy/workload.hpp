/// \file
/// Forwards to strategy/workload.hpp.
#pragma once

#include <isosimd/strategy/workload.hpp>
