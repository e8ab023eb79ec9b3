// The backends that pair their products on the 52-bit multiplier, against the oracle. On the
// stand-in, every bound is confirmed on the real limbs as well.

#include <catch2/catch.hpp>

#include "column_checks.hpp"
#include "fp2_checks.hpp"
#include "support/checked.hpp"

using namespace isosimd;

namespace {

#if defined(__AVX512IFMA__)
using Batch = Lanes<8>;
template <class P, class Layout>
using Paired = Fp<P, Layout, Radix<49>>;
#else
using Batch = Lanes<2>;
template <class P, class Layout>
using Paired = Fp<P, Layout, Radix<49>, detail::Checked>;
#endif

template <class F>
void check() {
  test::check_layout(test::subject<F>());
  test::check_full_columns<F>();
}

}  // namespace

TEST_CASE("paired products agree with the oracle", "[paired]") { check<Paired<P1020, Batch>>(); }

TEST_CASE("seven lanes agree with the oracle", "[paired]") {
  check<Paired<P1020, Lanes<1, 8>>>();
  check<Paired<P2047, Lanes<1, 8>>>();
}

TEST_CASE("Fp2 over seven lanes agrees with the oracle", "[paired]") {
  test::check_complex_field(test::complex_subject<Fp2<Paired<P1020, Lanes<1, 8>>>>());
}

TEST_CASE("paired products skip the zero limbs of p + 1", "[paired]") {
  check<Paired<P4095, Batch>>();
}

#if defined(__AVX512IFMA__) && defined(__AVX512VL__)
TEST_CASE("paired products in halves, in four lanes, agree with the oracle", "[paired]") {
  check<Paired<P2047, Lanes<4>>>();
}

TEST_CASE("Fp2 over paired products agrees with the oracle", "[paired]") {
  test::check_complex_field(test::complex_subject<Fp2<Paired<P1020, Batch>>>());
}

static_assert(std::same_as<Fp<P1020>, Fp<P1020, Lanes<8>, Radix<49>>>);
static_assert(std::same_as<Fp<P2047, Lanes<4>>, Fp<P2047, Lanes<4>, Radix<49>>>);
static_assert(std::same_as<LowLatencyFp<P1020>, Fp<P1020, Lanes<1, 8>, Radix<49>>>);
static_assert(std::same_as<LowLatencyFp<P2047>, Fp<P2047, Lanes<1, 8>, Radix<49>>>);
static_assert(std::same_as<LowLatencyFp<P4095>, Fp<P4095, SideBySide<Lanes<4>>, Radix<49>>>);
#endif
