/// \file
/// Forwards to schedule/format.hpp.
#pragma once

#include <isosimd/schedule/format.hpp>
