/// \file
/// Forwards to strategy/strategy.hpp.
#pragma once

#include <isosimd/strategy/strategy.hpp>
