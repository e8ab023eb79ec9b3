/// \file
/// Forwards to schedule/plan.hpp.
#pragma once

#include <isosimd/schedule/plan.hpp>
