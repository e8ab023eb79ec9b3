/// \file
/// A backend that confirms every bound on real limbs, as libsecp256k1's verifying build does.
#pragma once

#include <isosimd/core/detail/fail.hpp>
#include <isosimd/field/detail/backend/choice.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For tests alone: it is slow, and branches on every limb. It ends the program when a value lies
/// beyond the bound that the evaluator claims for it, or a call beyond the limits of K.
template <class K>
class CheckedBackend : public K {
  using P = typename K::Prime;
  static_assert(K::limits.reduces_sums || ShowsLimbs<K>);

  /// What a `Bound` bounds, in its units, for the lane in which each is largest.
  struct Size {
    double weight = 0;
    double magnitude = 0;
  };

 public:
  using K::limits;
  using typename K::Element;
  /// The packed backend that takes over from this one is checked too.
  template <class Packed>
  using Wrapper = CheckedBackend<Packed>;

  struct Wide {
    typename K::Wide columns;
    Size products;
  };

  template <Bound B>
  static void verify(const Element& x) {
    require_within(x, B, "a value lies beyond its bound");
  }

  static void add(Element& result, const Element& x, const Element& y) {
    K::add(result, x, y);
    require_within(result, limits.storable, "a sum is too large to store");
  }

  template <Bound B>
  static void subtract(Element& result, const Element& x, const Element& y) {
    verify<B>(y);
    K::template subtract<B>(result, x, y);
    require_within(result, limits.storable, "a difference is too large to store");
  }

  static void carry(Element& result, const Element& x) {
    K::carry(result, x);
    require_within(result, {1, limits.storable.magnitude}, "a carry left a large limb");
  }

  template <Bound B>
  static void partial_reduce(Element& result, const Element& x) {
    verify<B>(x);
    K::template partial_reduce<B>(result, x);
    require_reduced(result);
  }

  static void multiply(Element& result, const Element& x, const Element& y) {
    with_product({}, x, y);
    K::multiply(result, x, y);
    require_reduced(result);
  }

  static void square(Element& result, const Element& x) {
    with_product({}, x, x);
    K::square(result, x);
    require_reduced(result);
  }

  static void product(Wide& wide, const Element& x, const Element& y) {
    wide.products = with_product({}, x, y);
    K::product(wide.columns, x, y);
  }

  static void add_product(Wide& wide, const Element& x, const Element& y) {
    wide.products = with_product(wide.products, x, y);
    K::add_product(wide.columns, x, y);
  }

  static void reduce(Element& result, Wide& wide) {
    K::reduce(result, wide.columns);
    require_reduced(result);
  }

  static void multiply_complex(Element& re, Element& im, const Element& a_re, const Element& a_im,
                               const Element& b_re, const Element& b_im)
    requires MultipliesComplex<K>
  {
    if (!K::can_multiply_complex(covering(least_bound(a_re), least_bound(a_im)),
                                 covering(least_bound(b_re), least_bound(b_im)))) {
      fail("the factors of a complex product are too large");
    }
    K::multiply_complex(re, im, a_re, a_im, b_re, b_im);
    require_reduced(re);
    require_reduced(im);
  }

  template <Bound B>
    requires SquaresComplex<K>
  static void square_complex(Element& re, Element& im, const Element& a_re, const Element& a_im) {
    verify<B>(a_re);
    verify<B>(a_im);
    K::template square_complex<B>(re, im, a_re, a_im);
    require_reduced(re);
    require_reduced(im);
  }

  static Residue<P> read(const Element& x, std::size_t lane) {
    require_reduced(x);
    return K::read(x, lane);
  }

 private:
  /// Sizes are computed in doubles, so one that meets its bound exactly may seem a little beyond.
  static constexpr double tolerance = 1 - 1e-12;

  ISOSIMD_NOINLINE static Size size_of(const Element& x) {
    Size size;
    for (std::size_t lane = 0; lane < K::lanes; ++lane) {
      if constexpr (limits.reduces_sums) {
        if (words_less_mask(K::read(x, lane), P::value) == 0)
          fail("a value in full words is not below p");
        size = {1, magnitude_of_prime};
      } else {
        const auto digits = K::digits(x, lane);
        double value = 0;
        for (int i = 0; i < K::Mod::count; ++i) {
          const auto limb = static_cast<double>(digits[i]);
          size.weight =
              std::max(size.weight, tolerance * std::max(limb, -limb) / double{K::largest_limb});
          value += limb * place_values[static_cast<std::size_t>(i)];
        }
        size.magnitude =
            std::max(size.magnitude, tolerance * std::max(value, -value) * magnitude_of_prime);
      }
    }
    return size;
  }

  static constexpr auto place_values =
      tabulated<K::Mod::count>([](int i) { return ratio_to_prime<P>(i * K::width); });

  static Bound least_bound(const Element& x) {
    const Size size = size_of(x);
    return {static_cast<int>(size.weight) + 1, static_cast<int>(size.magnitude) + 1};
  }

  ISOSIMD_NOINLINE static void require_within(const Element& x, Bound bound, const char* fault) {
    const Size size = size_of(x);
    if (size.weight > bound.weight) fail(fault, ", in weight.");
    if (size.magnitude > bound.magnitude) fail(fault, ", in magnitude.");
  }

  static void require_reduced(const Element& x) {
    require_within(x, limits.reduced, "a result is not reduced");
  }

  ISOSIMD_NOINLINE static Size with_product(Size sum, const Element& x, const Element& y) {
    const Size a = size_of(x);
    const Size b = size_of(y);
    sum = {sum.weight + a.weight * b.weight, sum.magnitude + a.magnitude * b.magnitude};
    if (std::max(a.weight, b.weight) > limits.operand_weight)
      fail("a factor is too heavy for the multiplier.");
    if (sum.weight > limits.weight_products)
      fail("a sum of products is too heavy for its columns.");
    if (sum.magnitude > static_cast<double>(limits.magnitude_products))
      fail("a sum of products is too large to reduce.");
    return sum;
  }
};

/// The policy that asks for it: `Fp<P, Layout, Radix, Checked, Policies...>`.
using Checked = Wrapped<CheckedBackend>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
