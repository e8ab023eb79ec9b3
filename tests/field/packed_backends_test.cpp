// The packed backends for IFMA: which primes they take, and their products of the largest limbs.
#include <algorithm>
#include <catch2/catch.hpp>

#include "packed_checks.hpp"

using namespace isosimd;
using namespace test;

namespace {

constexpr Form a = Form::way(0);

/// Primes of one and of two limbs that only just leave six terms: in Fp, and in Fp2.
using OneLimb = Prime<"7810930593703">;
using TwoLimbs = Prime<"7817178693590235941155588427">;
/// The shortest length whose products take two lanes each. It is odd, so one row has no partner.
using NineLimbs = Prime<"2^458-57">;

/// Gives the lanes the largest value that a product may have, p - 1 more than a multiple of p, in
/// the largest limbs. Each lane of the mask is zero instead.
template <class G>
G at_the_bound(unsigned zeros) {
  using K = detail::BackendOf<G>;
  const int multiple = K::limits.reduced.magnitude / detail::magnitude_of_prime;
  auto largest = detail::prime_times<typename K::Prime>(static_cast<std::uint64_t>(multiple));
  detail::subtract_words(largest, {1});
  G value;
  auto& limbs = detail::Access::limbs(value);
  for (std::size_t lane = 0; lane < 8; ++lane) {
    if ((zeros >> (lane % (G::size * K::lanes_per_way)) & 1) != 0) continue;
    for (int i = 0; i < K::Mod::count; ++i) limbs[i].lane[lane] = K::Mod::limb(largest, i);
    for (int i = K::Mod::count - 1; i > 0; --i) {
      const auto moved = std::min<std::uint64_t>(limbs[i].lane[lane], (K::largest_limb >> 52) - 1);
      limbs[i].lane[lane] -= moved;
      limbs[i - 1].lane[lane] += moved << 52;
    }
  }
  return value;
}

}  // namespace

TEST_CASE("a prime packs on the multiplier as far as it has room", "[packed]") {
  STATIC_REQUIRE(detail::packed_factor_terms<P511>(1) == 6);
  STATIC_REQUIRE(detail::packed_factor_terms<OneLimb>(1) == 6);
  STATIC_REQUIRE(detail::packed_factor_terms<TwoLimbs>(2) == 6);
  STATIC_REQUIRE(detail::packed_factor_terms<ThreeTerms>(2) == 3);
  STATIC_REQUIRE(detail::shares_products<P511> && detail::shares_products<NineLimbs>);
  STATIC_REQUIRE(!detail::shares_products<P503> && !detail::shares_products<TwoLimbs>);
  STATIC_REQUIRE(detail::PacksOnMultiplier<Fp2<OnMultiplier<P751>>>);
  STATIC_REQUIRE(!detail::PacksOnMultiplier<OnMultiplier<Tight>>);
  STATIC_REQUIRE(!detail::has_packed_backend<P1020>(1));
}

TEMPLATE_TEST_CASE("the packed backends are right at the ends of their bounds", "[packed]",
                   (Packed<OnMultiplier<P511>, 8>), (Packed<OnMultiplier<OneLimb>, 8>),
                   (Packed<OnMultiplier<P511>, 4>), (Packed<OnMultiplier<NineLimbs>, 4>),
                   (Packed<Fp2<OnMultiplier<TwoLimbs>>, 2>),
                   (Packed<Fp2<OnMultiplier<TwoLimbs>>, 4>),
                   (Packed<Fp2<OnMultiplier<ThreeTerms>>, 2>)) {
  using G = TestType;
  using F = typename G::Way;
  constexpr detail::Limits limits = detail::BackendOf<G>::limits;
  constexpr int terms = limits.operand_weight;
  constexpr int stored = limits.storable.weight;
  // Each part of each factor is the largest sum, the least, or zero.
  const auto differences = [](unsigned choice) {
    const G larger = at_the_bound<G>((choice & 3) * 0x55);
    const G smaller = at_the_bound<G>((choice >> 2 & 3) * 0x55);
    G both = larger;
    for (int i = 0; i < detail::ElementOf<G>::size; ++i) {
      auto& limb = detail::Access::limbs(both)[i];
      limb = limb - detail::Access::limbs(smaller)[i];
    }
    return both;
  };
  for (unsigned choice = 0; choice < 256; ++choice) {
    const G x = differences(choice);
    const G y = differences(choice >> 4);
    const auto products = G(mix<terms * a>(x) * mix<terms * a>(y)).unpacked();
    const auto squares = G(square(mix<terms * a>(x))).unpacked();
    const auto sums = G(mix<stored * a>(x)).unpacked();
    const auto xs = x.unpacked();
    const auto ys = y.unpacked();
    for (const std::size_t way : {0U, 1U}) {
      CAPTURE(choice, way);
      REQUIRE(same(products[way], terms * terms * Eager<F>{xs[way]} * Eager<F>{ys[way]}));
      REQUIRE(same(squares[way], terms * terms * square(Eager<F>{xs[way]})));
      REQUIRE(same(sums[way], stored * Eager<F>{xs[way]}));
    }
  }
}
