/// \file
/// Forwards to schedule/lockstep.hpp.
#pragma once

#include <isosimd/schedule/lockstep.hpp>
