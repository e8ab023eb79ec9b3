/// \file
/// Built-in integers as operands, and small multiples by doubling and adding.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>
#include <isosimd/detail/integer/words.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Strict C++ does not count the types of 128 bits as integral.
template <class T>
concept BuiltInInteger =
    std::integral<T> || std::same_as<T, DoubleWord> || std::same_as<T, SignedDoubleWord> ||
    (std::is_enum_v<T> && std::is_convertible_v<T, std::uint64_t>);

/// An integer in a formula. It may be secret, so code branches only on one that the compiler knows.
struct IntegerOperand {
  /// From here on, converting the integer and a full product take less time than the sums.
  static constexpr int least_large = 1 << 12;

  AnyInteger value;
  bool is_small = false;  ///< a constant, and below `least_large` in magnitude
  int small = 0;          ///< the value, if it `is_small`

  template <BuiltInInteger Integer>
  ISOSIMD_INLINE IntegerOperand(Integer n) : value(n) {  // NOLINT: it stands for the integer
    if (__builtin_constant_p(n)) {
      constexpr bool is_signed = decltype(+n)(-1) < decltype(+n)(0);
      const auto wide = static_cast<DoubleWord>(+n);
      is_small = wide < least_large || (is_signed && 0 - wide < least_large);
      small = static_cast<int>(wide);
    }
  }
};

/// The multiples of a reduced element of F. No type holds the factor, so the bound of the running
/// sum is counted at run time, in reduced terms.
template <class F>
class Multiples {
  using K = KernelOf<F>;
  using Element = typename K::Element;
  static constexpr Bound reduced = K::limits.reduced;

  static constexpr Bound bound_of_terms(int terms) {
    return terms == 1 ? reduced : K::limits.sum(bound_of_terms(terms - 1), reduced);
  }

  /// The kernels of Fp2 take any factors, and fit them to these limits.
  static constexpr Limits limits_of_prime_field() {
    if constexpr (HasBase<F>) return KernelOf<typename F::Base>::limits;
    return K::limits;
  }

  /// The terms that a sum may have. Wide limbs take longer to shrink from a larger bound.
  static constexpr int room = [] {
    int terms = 16;
    while (!K::limits.holds(bound_of_terms(terms))) --terms;
    return terms;
  }();
  static_assert(room >= 2);

  /// The terms that a result may have, so that `2 * a` is just `a + a`. There are four, for `3 * a`
  /// and `4 * a`, if a product takes such a factor as it is.
  static constexpr int lazy_terms = [] {
    const auto plan = plan_products<2>({bound_of_terms(4), reduced}, {}, limits_of_prime_field());
    return room >= 4 && plan.feasible && plan.fits[0] == Fit::as_is ? 4 : 2;
  }();

 public:
  /// A negative multiple is one term, negated.
  static constexpr Bound bound = covering(bound_of_terms(lazy_terms), K::negated(reduced));

  /// result = factor * x, within `bound`. The factor is public. The result is not x.
  ISOSIMD_NOINLINE static void compute(Element& result, const Element& x, int factor) {
    const auto magnitude = static_cast<std::uint64_t>(factor < 0 ? -factor : factor);
    const Element* sum = &x;
    int terms = 1;
    const auto shrink_beyond = [&](int most) {
      if (terms <= most) return;
      if constexpr (!K::limits.reduces_sums) {
        evaluate_reduced(result, Borrowed<F, bound_of_terms(room)>{{}, result});
      }
      terms = 1;
    };
    for (int bit = bit_length_vartime(magnitude) - 1; bit-- > 0; sum = &result) {
      shrink_beyond(room / 2);
      K::add(result, *sum, *sum);
      terms *= 2;
      if ((magnitude >> bit & 1) == 0) continue;
      shrink_beyond(room - 1);
      K::add(result, result, x);
      ++terms;
    }
    shrink_beyond(factor < 0 ? 1 : lazy_terms);
    if (factor < 0) K::template subtract<reduced>(result, zero_element<K>, *sum);
    if (factor == 0 || factor == 1) result = factor == 0 ? zero_element<K> : x;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
