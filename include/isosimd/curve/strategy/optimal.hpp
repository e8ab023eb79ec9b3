/// \file
/// Forwards to strategy/optimal.hpp.
#pragma once

#include <isosimd/strategy/optimal.hpp>
