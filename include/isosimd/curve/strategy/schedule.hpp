/// \file
/// Forwards to schedule/schedule.hpp.
#pragma once

#include <isosimd/schedule/schedule.hpp>
