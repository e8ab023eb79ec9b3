/// \file
/// Everything that the layers above ask of a backend. Read this file first.
///
/// These rules hold for every member, unless its comment says otherwise:
///
/// - A backend has no state. Its elements are in Montgomery form, and all-zero bytes mean zero.
/// - A result may alias any operand.
/// - No branch and no address depends on a limb or on a mask.
/// - The caller keeps every operand within `limits`. bound.hpp defines the bounds.
/// - The caller holds an `Environment`, except around `add`, `subtract`, `zero_lanes` and moves.
///
/// Code outside backend/ may use only the members that this file names, and may test for one only
/// through its concept. `./dev lint` checks both.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/field/detail/backend/bound.hpp>
#include <isosimd/field/detail/backend/costs.hpp>
#include <isosimd/field/detail/backend/products.hpp>
#include <isosimd/simd/mask.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

// The members that backends share.

/// Sums and carries, which every backend has.
template <class K>
concept AddsElements = requires(typename K::Element& r, const typename K::Element& x) {
  typename K::Environment;  // sets the floating-point mode, if the backend needs one
  { K::limits } -> std::convertible_to<Limits>;

  // r = x + y. Its bound is limits.sum of the operands' bounds, and must be storable.
  K::add(r, x, x);
  // r = x - y, for y within B. It adds to x a value that is congruent to -y and within negated(B).
  K::template subtract<K::limits.reduced>(r, x, x);
  { K::negated(K::limits.reduced) } -> std::same_as<Bound>;
  // r = x modulo p, with weight one and no larger magnitude, for any storable x.
  K::carry(r, x);
  // r = x modulo p within limits.reduced, for x within B.
  K::template partial_reduce<K::limits.reduced>(r, x);
};

/// r = x * y / R and r = x^2 / R modulo p, within limits.reduced. The factors' bounds must be ones
/// that `plan_products` accepts as they are.
template <class K>
concept MultipliesElements = requires(typename K::Element& r, const typename K::Element& x) {
  K::multiply(r, x, x);
  K::square(r, x);
};

/// select(r, mask, x, y) copies x in the lanes of the mask, and y in the others. Any bounds do.
template <class K>
concept Selects =
    requires(typename K::Element& r, const Mask<K::lanes>& mask) { K::select(r, mask, r, r); };

/// An element is an array `part` of elements of the backend `Part`, which share one bound.
template <class K>
concept HasParts = requires(typename K::Element& x) {
  { x.part[0] } -> std::same_as<typename K::Part::Element&>;
};

/// sum_products<Shape>(r, factors) computes a whole sum of products, within limits.reduced. The
/// factors may have any storable bounds, which `Shape` states: the backend carries and reduces
/// them as it needs. Without this member, products.hpp does that work.
template <class K>
concept PlansProducts =
    requires(typename K::Element& r, std::array<const typename K::Element*, 2> factors) {
      K::template sum_products<Factors<1>{}>(r, factors);
    };

// The four kinds of backend.

/// The backend of `Fp`.
template <class K>
concept FieldBackend =
    AddsElements<K> && MultipliesElements<K> && Selects<K> &&
    requires(typename K::Element& r, const typename K::Element& x, typename K::Wide& wide,
             std::size_t lane, const Residue<typename K::Prime>& value) {
      { K::width } -> std::convertible_to<int>;            // the bits of a limb
      { K::montgomery_bits } -> std::convertible_to<int>;  // R is 2^montgomery_bits
      { K::costs } -> std::convertible_to<Costs>;

      // Lazy reduction: wide = x * y, wide += x * y, and r = wide / R within limits.reduced. All
      // the products in `wide` count against `limits` together. `reduce` may overwrite `wide`.
      K::product(wide, x, x);
      K::add_product(wide, x, x);
      K::reduce(r, wide);

      // Moves of one element, whose lane index is public. None converts to or from Montgomery form.
      // `write` takes a value below p, and `read` returns one from a reduced x. `copy_lane` and
      // `write` are constexpr.
      K::copy_lane(r, lane, x, lane);
      K::write(r, lane, value);
      { K::read(x, lane) } -> std::same_as<Residue<typename K::Prime>>;
    };

/// The backend of `Fp2` over the field `Base`. `assemble` joins a real and an imaginary part, and
/// `extract` returns part 0 or 1. Both take reduced values, and their result aliases no operand.
template <class K, class Base>
concept ComplexBackend = AddsElements<K> && Selects<K> && HasParts<K> && PlansProducts<K> &&
                         requires(typename K::Element& x, Base& part, std::size_t index) {
                           K::assemble(x, part, part);
                           K::extract(part, x, index);
                         };

/// A backend of packed/, in which each way of a packed value takes `lanes_per_way` neighbouring
/// lanes. It has no lazy reduction, so limits.most_products is 1.
template <class K>
concept PackedBackend = AddsElements<K> && MultipliesElements<K> && requires {
  { K::lanes_per_way } -> std::convertible_to<std::size_t>;
};

/// The backend of a packed value whose ways are separate elements of the field `Way`. It has no
/// products: the evaluator multiplies way by way.
template <class K>
concept HoldsSeparateWays = AddsElements<K> && HasParts<K> && requires { typename K::Way; };

// Optional members for sums.

/// The lanes in which a reduced x is zero modulo p. Without this member, each lane is `read`.
template <class K>
concept TestsZero = requires(const typename K::Element& x) {
  { K::zero_lanes(x) } -> std::same_as<Mask<K::lanes>>;
};

/// The multiplier takes only factors of weight one, so a sum that becomes a factor is carried as
/// it is computed. These are `add` and `subtract`, followed by `carry` in the same pass.
template <class K>
concept CarriesFactors = K::carries_factors && requires(typename K::Element& x) {
  K::add_carried(x, x, x);
  K::template subtract_carried<K::limits.reduced>(x, x, x);
};

/// One step of `carry`, for a caller that computes a storable value limb by limb, from the lowest.
/// It adds `carry` to `sum`, returns the limb, and leaves the next carry. A `mix` uses it if the
/// backend `CarriesFactors`.
template <class K>
concept CarriesLimbByLimb = requires(typename K::Element::Vector sum) {
  { K::extract_limb(sum, /*carry=*/sum) } -> std::same_as<typename K::Element::Vector>;
};

/// `subtract<B>` is x + offset<B> - y, limb by limb. The offset is a multiple of p, and each of its
/// limbs is at least as large as that limb of a value within B.
template <class K>
concept SubtractsByOffset = requires { K::template offset<K::limits.reduced>; };

/// Limbs may be negative, so `subtract` is x - y, limb by limb.
template <class K>
concept HasSignedLimbs = K::has_signed_limbs;

// Optional members for Fp2.

/// multiply_complex(re, im, a_re, a_im, b_re, b_im) takes three products and two reductions, and
/// gives reduced results. can_multiply_complex(a, b) must hold for the bounds of the parts of a and
/// of b. Without this member, Fp2 takes four products.
template <class K>
concept MultipliesComplex = requires(typename K::Element& x, Bound bound) {
  { K::can_multiply_complex(bound, bound) } -> std::same_as<bool>;
  K::multiply_complex(x, x, x, x, x, x);
};

/// square_complex<B>(re, im, a_re, a_im) computes the factors of both parts in one pass, and gives
/// reduced results. Both parts are within B, for which can_square_complex must hold.
template <class K>
concept SquaresComplex = requires(typename K::Element& x, Bound bound) {
  { K::can_square_complex(bound) } -> std::same_as<bool>;
  K::template square_complex<K::limits.reduced>(x, x, x, x);
};

/// reduce_difference(result, x, y, z) is `reduce` of x - y - z, which it subtracts as it loads each
/// column. Only the final value of a column must be in range. It may overwrite x. K is a backend
/// or its reduction.
template <class K, class Element, class Wide>
concept ReducesDifferences =
    requires(Element& result, Wide& wide) { K::reduce_difference(result, wide, wide, wide); };

// Optional members for running the products of one computation in parallel lanes.

/// run<Shape, Count>(sums) computes Count <= `ways` independent sums of products at once, for any
/// shape that `runs` accepts. The results are reduced. It reads all factors before it writes a
/// result, so a result may alias a factor of any of the sums.
template <class K>
concept RunsTogether = requires(const PendingSum<typename K::Element, 1>* sums) {
  { K::ways } -> std::convertible_to<std::size_t>;
  { K::runs(Factors<1>{}) } -> std::same_as<bool>;
  K::template run<Factors<1>{}, 1>(sums);
};

template <class K>
constexpr std::size_t ways_of() {
  if constexpr (RunsTogether<K>) return K::ways;
  return 1;
}

/// An element is an array of vectors, and lane_of(element, place) says where its limbs lie. So the
/// backend can be the host of `SideBySide`.
template <class K>
concept LendsLanes = requires(std::size_t i) {
  typename K::Element::Vector;
  { K::lanes_per_element } -> std::convertible_to<std::size_t>;
  { K::interleaved } -> std::convertible_to<bool>;
  { K::lane_of(i, i) } -> std::same_as<int>;
};

/// Each limb of a sum or a difference depends only on that limb of the operands, so a `mix` takes
/// one pass over the limbs.
template <class K>
concept MixesLimbs = LendsLanes<K> && (SubtractsByOffset<K> || HasSignedLimbs<K>);

/// A backend of one element, which moves `ways` elements into the lanes of `HostBackend` and back.
/// The moves keep the bounds. Sources may repeat, and so may destinations. limb(x, i) is a
/// reference to limb i of x.
template <class K>
concept BorrowsLanes = requires(typename K::HostBackend::Element& hosted, typename K::Element& x,
                                std::array<const typename K::Element*, K::ways> sources,
                                std::array<typename K::Element*, K::ways> destinations) {
  K::to_host(hosted, sources);
  K::from_host(destinations, hosted);
  K::limb(x, 0) = 0;
};

// Optional members for checking bounds in tests.

/// verify<B>(x) ends the program unless x lies within B. The evaluator calls it at every node.
template <class K>
concept Verifies =
    requires(const typename K::Element& x) { K::template verify<K::limits.reduced>(x); };

/// Wrapper<Other> adds the same checks to another backend. A host that `Verifies` has it, so that
/// the packed backends of its field are checked too.
template <class K, class Other>
concept WrapsBackends = Verifies<typename K::template Wrapper<Other>>;

/// digits(x, lane) returns the `Mod::count` limbs of one element as they are, and `largest_limb` is
/// the unit of weight. The checks need both, unless limits.reduces_sums.
template <class K>
concept ShowsLimbs = requires(const typename K::Element& x, std::size_t lane) {
  { K::digits(x, lane)[K::Mod::count - 1] } -> std::convertible_to<std::int64_t>;
  { K::largest_limb } -> std::convertible_to<std::int64_t>;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
