/// \file
/// Forwards to curve/montgomery/point.hpp.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
