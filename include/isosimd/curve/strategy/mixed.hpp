/// \file
/// Forwards to strategy/mixed.hpp.
#pragma once

#include <isosimd/strategy/mixed.hpp>
