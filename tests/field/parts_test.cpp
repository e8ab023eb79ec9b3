// Storage, multipliers and reductions combine freely, and the checked backend sees a false bound.

#include <isosimd/field/detail/fp2/componentwise.hpp>

#include <catch2/catch.hpp>

#include "own_multiplier.hpp"
#include "subject.hpp"
#include "support/checked.hpp"
#include "support/child.hpp"

using namespace isosimd;
using namespace isosimd::detail;

namespace {

/// 2^127 - 1 has limbs of ones at every width here, which `SparsePrimeReduction` needs.
using Sparse = Prime<"0x7fffffffffffffffffffffffffffffff">;

/// Puts a backend of these parts in the place of the usual one.
template <class Product, template <class, class> class Reduction>
struct Parts {
  using Mod = detail::Modulus<Sparse, Product::Multiplier::width,
                              unsigned_limb_count<Sparse>(Product::Multiplier::width)>;
  template <class>
  using Backend =
      CheckedBackend<MontgomeryBackend<UnsignedLimbs<Mod, 2>, Product, Reduction<Mod, Product>>>;
  using Field = Fp<Sparse, Lanes<2>, Radix<29>, Wrapped<Backend>>;
};

/// Forgets that a negation makes limbs heavier.
template <class K>
struct Forgetful : CheckedBackend<K> {
  static constexpr Bound negated(Bound /*bound*/) { return {0, 0}; }
};

}  // namespace

TEMPLATE_TEST_CASE("each multiplier works with each reduction", "[field]", (Int32Product<2, 29, 5>),
                   (IfmaProduct<2, 52, 3>), (SchoolbookProduct<test::Int16Multiplier<2>, 10>)) {
  test::check_layout(test::subject<typename Parts<TestType, WordByWord>::Field>());
  test::check_layout(test::subject<typename Parts<TestType, Folding>::Field>());
  test::check_layout(test::subject<typename Parts<TestType, SparsePrimeReduction>::Field>());
}

// A hook that no longer matches its concept would only make the library slower.
TEST_CASE("each family has the optional hooks that its speed relies on", "[field]") {
  using Int32 = BackendOf<Fp<Sparse, Lanes<2>, Radix<29>>>;
  STATIC_REQUIRE(MultipliesComplex<Int32> && SquaresComplex<Int32> && TestsZero<Int32>);
  STATIC_REQUIRE(ReducesDifferences<Int32, Int32::Element, Int32::Wide>);
  STATIC_REQUIRE(MixesLimbs<Int32> && !CarriesFactors<Int32>);

  using Ifma = BackendOf<Fp<Sparse, Lanes<2>, Radix<52>>>;
  STATIC_REQUIRE(MultipliesComplex<Ifma> && SquaresComplex<Ifma> && TestsZero<Ifma>);
  STATIC_REQUIRE(ReducesDifferences<Ifma, Ifma::Element, Ifma::Wide>);
  STATIC_REQUIRE(MixesLimbs<Ifma> && CarriesFactors<Ifma> && CarriesLimbByLimb<Ifma>);
  STATIC_REQUIRE(CarriesFactors<Componentwise<Ifma, 2>>);

  using Doubles = BackendOf<Fp<Sparse, Lanes<2>, FloatRadix<44>>>;
  STATIC_REQUIRE(MixesLimbs<Doubles> && HasSignedLimbs<Doubles> && TestsZero<Doubles>);
  STATIC_REQUIRE(MixesLimbs<BackendOf<Fp<Sparse, Lanes<1, 2>, Radix<29>>>>);

  using Borrower = SideBySideBackend<Doubles>;
  STATIC_REQUIRE(BorrowsLanes<Borrower> && RunsTogether<Borrower> && TestsZero<Borrower>);
  STATIC_REQUIRE(PackedBackend<EightPrime<Sparse>> && MixesLimbs<EightPrime<Sparse>>);
  STATIC_REQUIRE(PackedBackend<FourPrime<P511>> && MixesLimbs<FourPrime<P511>>);
  STATIC_REQUIRE(PackedBackend<TwoComplex<Sparse>> && PackedBackend<FourComplex<Sparse>>);
  STATIC_REQUIRE(Verifies<SideBySideBackend<CheckedBackend<Doubles>>> && !Verifies<Borrower>);
}

TEST_CASE("the checked backend stops at a bound that is too small", "[field][native]") {
  const auto differences = [] {
    using F = Fp<Sparse, Lanes<2>, Radix<29>, Wrapped<Forgetful>>;
    const F x = F::from_integer(5);
    static_cast<void>(F((x - x) * (x - x - x)).to_bytes());
  };
  CHECK_THAT(support::last_words(differences), Catch::Contains("beyond its bound"));
}
