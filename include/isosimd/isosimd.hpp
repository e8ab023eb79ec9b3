/// \file
/// Every public header except field/text.hpp.
///
/// Without that one, no element, point, curve or `Integers` prints, and no element is parsed. So a
/// logger cannot print a secret one unasked. The curve toolkit is included, and with it
/// Boost.Multiprecision, which the headers of the fields and the protocols do not need.
///
/// Each folder is a layer. From the lowest up, the file to read first in each is core/result.hpp,
/// simd/layout.hpp, strategy/strategy.hpp, schedule/schedule.hpp, field/fp.hpp, curve/point.hpp
/// and protocol/ctidh.hpp.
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
#include <isosimd/protocol/sqisign.hpp>
#include <isosimd/schedule/executor.hpp>
#include <isosimd/schedule/format.hpp>
#include <isosimd/schedule/search.hpp>
#include <isosimd/simd/shake.hpp>
#include <isosimd/strategy/mixed.hpp>
#include <isosimd/strategy/optimal.hpp>
