// SIKE on the toy set. A program that includes this lists toy_sike.cpp as a source.
#pragma once

#include <isosimd/protocol/sike.hpp>

#include "protocol/sike/toy.hpp"

namespace test {

template <class Variant, class... Layout>
using SikeOnToy = isosimd::insecure::Sike<ToySike, Variant, isosimd::Fp<ToySike::Prime, Layout...>>;

using ScalarSike = SikeOnToy<isosimd::LowLatency, isosimd::Lanes<1>>;
using BatchedSike = SikeOnToy<isosimd::HighThroughput, isosimd::Lanes<4>, isosimd::Radix<28>>;
using TwoCoreSike = SikeOnToy<isosimd::MultiCore<2>, isosimd::Lanes<1>>;

}  // namespace test

extern template struct isosimd::Compiled<test::ScalarSike>;
extern template struct isosimd::Compiled<test::BatchedSike>;
#ifndef ISOSIMD_TEST_BRIEF
extern template struct isosimd::Compiled<test::TwoCoreSike>;
#endif
