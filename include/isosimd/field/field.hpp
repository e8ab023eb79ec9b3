/// \file
/// Prime fields, with their expressions and functions.
#pragma once

#include <isosimd/field/fp.hpp>
#include <isosimd/field/lazy.hpp>
#include <isosimd/field/mixed.hpp>
#include <isosimd/field/named_primes.hpp>
#include <isosimd/field/power.hpp>
#include <isosimd/field/predicates.hpp>
#include <isosimd/field/self_test.hpp>
#include <isosimd/field/together.hpp>
