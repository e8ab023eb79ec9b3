/// \file
/// Fp2 and its functions.
#pragma once

#include <isosimd/field/fp2_element.hpp>
#include <isosimd/field/fp2_functions.hpp>
