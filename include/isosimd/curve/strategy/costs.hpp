/// \file
/// Forwards to strategy/costs.hpp.
#pragma once

#include <isosimd/strategy/costs.hpp>
