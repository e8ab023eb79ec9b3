/// \file
/// The whole library but field/text.hpp, which prints and parses field elements.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/core/declassify.hpp>
#include <isosimd/core/encoding.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/core/threads.hpp>
#include <isosimd/curve/scheduled_chain.hpp>
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/field.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/pem.hpp>
#include <isosimd/protocol/sike.hpp>
#include <isosimd/schedule/executor.hpp>
#include <isosimd/schedule/format.hpp>
#include <isosimd/schedule/search.hpp>
#include <isosimd/simd/shake.hpp>
#include <isosimd/strategy/mixed.hpp>
#include <isosimd/strategy/optimal.hpp>
