/// \file
/// The field layer: prime fields, with their expressions and functions. fp2.hpp adds Fp2.
///
/// Read fp.hpp first. Then detail/expression/nodes.hpp shows how a formula becomes a tree,
/// detail/expression/evaluate.hpp how its reductions are placed, and detail/backend/contract.hpp
/// what the arithmetic on limbs must provide.
#pragma once

#include <isosimd/field/fp.hpp>
#include <isosimd/field/lazy.hpp>
#include <isosimd/field/mixed.hpp>
#include <isosimd/field/named_primes.hpp>
#include <isosimd/field/packed.hpp>
#include <isosimd/field/power.hpp>
#include <isosimd/field/predicates.hpp>
#include <isosimd/field/self_test.hpp>
#include <isosimd/field/together.hpp>
