/// \file
/// Forwards to curve/montgomery/small_isogeny.hpp.
#pragma once

#include <isosimd/curve/montgomery/small_isogeny.hpp>
