/// \file
/// Everything for curves on one core, without the protocols.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/coordinates.hpp>
#include <isosimd/curve/discrete_log.hpp>
#include <isosimd/curve/dual.hpp>
#include <isosimd/curve/full_point.hpp>
#include <isosimd/curve/graph.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/curve/isomorphism.hpp>
#include <isosimd/curve/models.hpp>
#include <isosimd/curve/multiple.hpp>
#include <isosimd/curve/pairing.hpp>
#include <isosimd/curve/smooth_isogeny.hpp>
#include <isosimd/curve/torsion.hpp>
