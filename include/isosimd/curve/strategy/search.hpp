/// \file
/// Forwards to schedule/search.hpp.
#pragma once

#include <isosimd/schedule/search.hpp>
