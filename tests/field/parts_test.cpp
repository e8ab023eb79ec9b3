// Storage, multipliers and reductions combine freely, and the checked kernel sees a false bound.
#include <isosimd/detail/kernel/checked.hpp>

#include <catch2/catch.hpp>

#include "own_multiplier.hpp"
#include "subject.hpp"
#include "support/child.hpp"

using namespace isosimd;
using namespace isosimd::detail;

namespace {

/// 2^127 - 1 has limbs of ones at every width here, which `Special` needs.
using Shaped = Prime<"0x7fffffffffffffffffffffffffffffff">;

/// Puts a kernel of these parts in the place of the usual one.
template <class Product, template <class, class> class Reduction>
struct Parts {
  using Mod = detail::Modulus<Shaped, Product::Multiplier::width,
                              unsigned_limb_count<Shaped>(Product::Multiplier::width)>;
  template <class>
  using Kernel =
      CheckedKernel<MontgomeryKernel<UnsignedLimbs<Mod, 2>, Product, Reduction<Mod, Product>>>;
  using Field = Fp<Shaped, Lanes<2>, Radix<29>, Wrapped<Kernel>>;
};

/// Forgets that a negation makes limbs heavier.
template <class K>
struct Forgetful : CheckedKernel<K> {
  static constexpr Bound negated(Bound /*bound*/) { return {0, 0}; }
};

}  // namespace

TEMPLATE_TEST_CASE("each multiplier works with each reduction", "[field]",
                   (NarrowProduct<2, 29, 5>), (IfmaProduct<2, 52, 3>),
                   (SchoolbookProduct<test::HalfWordMultiplier<2>, 10>)) {
  test::check_layout(test::subject<typename Parts<TestType, WordByWord>::Field>());
  test::check_layout(test::subject<typename Parts<TestType, Folding>::Field>());
  test::check_layout(test::subject<typename Parts<TestType, Special>::Field>());
}

TEST_CASE("the checked kernel stops at a bound that is too small", "[field][native]") {
  const auto differences = [] {
    using F = Fp<Shaped, Lanes<2>, Radix<29>, Wrapped<Forgetful>>;
    const F x = F::from_integer(5);
    static_cast<void>(F((x - x) * (x - x - x)).to_bytes());
  };
  CHECK_THAT(support::last_words(differences), Catch::Contains("beyond its bound"));
}
