/// \file
/// The whole library.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/encoding.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/curve/scheduled_chain.hpp>
#include <isosimd/curve/strategy/executor.hpp>
#include <isosimd/curve/strategy/format.hpp>
#include <isosimd/curve/strategy/mixed.hpp>
#include <isosimd/curve/strategy/optimal.hpp>
#include <isosimd/curve/strategy/search.hpp>
#include <isosimd/field/field.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/sike.hpp>
#include <isosimd/simd/shake.hpp>
