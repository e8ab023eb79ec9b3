/// \file
/// Everything that `Fp`, `Fp2` and the expression evaluator ask of a kernel.
#pragma once

#include <isosimd/detail/integer/residue.hpp>
#include <isosimd/detail/kernel/contract/bound.hpp>
#include <isosimd/detail/kernel/contract/products.hpp>
#include <isosimd/simd/mask.hpp>

#include <array>
#include <concepts>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// What every kernel of a prime field has.
///
/// A kernel is stateless. Its elements are in Montgomery form with R = 2^montgomery_bits, and
/// all-zero bytes are zero. A result may alias any operand. Nothing branches on a limb, or indexes
/// by one. The evaluator keeps every call within `limits`, and holds an `Environment` open around
/// all but `add`, `subtract` and the moves. `CheckedKernel` confirms the bounds on real limbs.
template <class K>
concept FieldKernel = requires(typename K::Element& r, const typename K::Element& x,
                               typename K::Wide& wide, const Mask<K::lanes>& mask, std::size_t lane,
                               const Residue<typename K::Prime>& value) {
  typename K::Environment;
  { K::width } -> std::convertible_to<int>;  // the bits of a limb
  { K::montgomery_bits } -> std::convertible_to<int>;
  { K::limits } -> std::convertible_to<Limits>;

  // Sums, whose bound is limits.sum of the operands'. subtract<B>(r, x, y), for y within B, adds
  // to x a stand-in for -y, whose bound is negated(B).
  { K::negated(K::limits.reduced) } -> std::same_as<Bound>;
  K::add(r, x, x);
  K::template subtract<K::limits.reduced>(r, x, x);
  K::carry(r, x);                               // to weight one, keeping the value
  K::template shrink<K::limits.reduced>(r, x);  // from the given bound to the reduced one

  // Products. `multiply`, `square` and `reduce` divide by R, and give reduced results.
  K::multiply(r, x, x);
  K::square(r, x);
  K::product(wide, x, x);
  K::add_product(wide, x, x);
  K::reduce(r, wide);  // may overwrite `wide`

  // Moves. `write` is constexpr and takes a value below p. `read` gives one, from a reduced
  // element.
  K::select(r, mask, x, x);
  K::copy_lane(r, lane, x, lane);
  K::write(r, lane, value);
  { K::read(x, lane) } -> std::same_as<Residue<typename K::Prime>>;
};

// The optional hooks. Each is asked for through its concept, and nowhere else by `requires`.

/// The lanes of a reduced element that are zero. Without it, each lane is `read`.
template <class K>
concept TestsZero = requires(const typename K::Element& x) {
  { K::zero_lanes(x) } -> std::same_as<Mask<K::lanes>>;
};

/// `add` in the even lanes and `subtract<B>` in the odd ones. Without it, both run and are blended.
template <class K>
concept MixesSums =
    requires(typename K::Element& x) { K::template add_subtract<K::limits.reduced>(x, x, x); };

/// Every factor must be carried, and add_carried and subtract_carried<B> do so in the sum's pass.
template <class K>
concept CarriesFactors = K::carries_factors;

/// `subtract<B>` is x + offset<B> - y limb by limb, so it works on limbs in any order.
template <class K>
concept SubtractsByOffset = requires { K::template offset<K::limits.reduced>; };

/// A kernel's or its reduction's reduce_difference(result, x, y, z) reduces x - y - z without
/// storing it first. Columns may wrap modulo 2^64 on the way, and x may be overwritten.
template <class K, class Element, class Wide>
concept ReducesDifferences =
    requires(Element& result, Wide& wide) { K::reduce_difference(result, wide, wide, wide); };

/// multiply_complex(re, im, a_re, a_im, b_re, b_im) in three products and two reductions, for parts
/// within bounds that can_multiply_complex(a, b) allows. Without it, Fp2 takes four products.
template <class K>
concept MultipliesComplex = requires(typename K::Element& x, Bound bound) {
  { K::can_multiply_complex(bound, bound) } -> std::same_as<bool>;
  K::multiply_complex(x, x, x, x, x, x);
};

/// square_complex<B>(re, im, a_re, a_im), for parts within a bound that can_square_complex allows.
template <class K>
concept SquaresComplex = requires(typename K::Element& x, Bound bound) {
  { K::can_square_complex(bound) } -> std::same_as<bool>;
  K::template square_complex<K::limits.reduced>(x, x, x, x);
};

/// The kernel of an extension field. In place of the products above it takes a whole sum of them,
/// with its factors' bounds, and fits those itself.
template <class K>
concept PlansProducts =
    requires(typename K::Element& r, std::array<const typename K::Element*, 2> factors) {
      K::template sum_products<Factors<1>{}>(r, factors);
    };

/// run<Shape, Count>(sums) computes up to `ways` independent sums of products at once, for each
/// shape that `runs` allows. It reads all factors before it writes a result.
template <class K>
concept RunsTogether = requires(const PendingSum<typename K::Element, 1>* sums) {
  { K::ways } -> std::convertible_to<std::size_t>;
  { K::runs(Factors<1>{}) } -> std::same_as<bool>;
  K::template run<Factors<1>{}, 1>(sums);
};

/// Its limbs are vectors in a known order, so `SideBySide` can move elements in and out of them.
template <class K>
concept LendsLanes = requires(std::size_t i) {
  typename K::Element::Vector;
  { K::lanes_per_element } -> std::convertible_to<std::size_t>;
  { K::interleaved } -> std::convertible_to<bool>;
  { K::lane_of(i, i) } -> std::same_as<int>;
};

/// A kernel of one element, which moves `ways` of them into the lanes of `HostKernel` and back.
template <class K>
concept BorrowsLanes = requires(typename K::HostKernel::Element& hosted,
                                std::array<const typename K::Element*, K::ways> sources,
                                std::array<typename K::Element*, K::ways> destinations) {
  K::to_host(hosted, sources);
  K::from_host(destinations, hosted);
};

/// verify<B>(x) ends the program unless x lies within B. The evaluator calls it at every node.
template <class K>
concept Verifies =
    requires(const typename K::Element& x) { K::template verify<K::limits.reduced>(x); };

template <class K>
constexpr std::size_t ways_of() {
  if constexpr (RunsTogether<K>) return K::ways;
  return 1;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
