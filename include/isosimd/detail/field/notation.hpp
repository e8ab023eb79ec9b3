/// \file
/// The operators that compute at once: `/`, `==`, and all with integers or with Fp in Fp2.
///
/// A program may have its own operators for these, and they must stay the better match. So ours are
/// templates, which lose a tie, and take their operands by conversion, which wins no comparison.
/// A conversion deduces no field, so they are friends of a base class of each field.
#pragma once

#include <isosimd/detail/field/arguments.hpp>
#include <isosimd/detail/field/mistakes.hpp>
#include <isosimd/detail/field/primality.hpp>
#include <isosimd/detail/field/reciprocal.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Products and quotients of an element of F, whose prime field is `Base`.
template <class F, class Base>
class Scaling {
  using K = KernelOf<F>;

 public:
  static F product(const F& x, const Argument<Base>& factor) {
    if constexpr (HasBase<F>) {
      F result(Unset{});
      K::multiply_by_base(Access::limbs(result), Access::limbs(x), *factor);
      return result;
    } else {
      return x * *factor;
    }
  }

  static auto product(const F& x, const IntegerOperand& n) {
    Unreduced<F, Multiples<F>::bound> multiple(Unset{});
    if (n.is_small && n.small == 2) {  // The commonest, in line.
      K::add(Access::limbs(multiple), Access::limbs(x), Access::limbs(x));
    } else if (n.is_small) {
      Multiples<F>::compute(Access::limbs(multiple), Access::limbs(x), n.small);
    } else {
      multiply_in_full(Access::limbs(multiple), x, n.value);
    }
    return multiple;
  }

  static F quotient(const F& x, const Argument<Base>& divisor) {
    return product(x, inverse(*divisor));
  }

  ISOSIMD_NOINLINE static F quotient(const F& x, const IntegerOperand& n) {
    if (!n.is_small) return quotient(x, Base::from_integer(n.value));
    require_prime_modulus<Base>();  // As `inverse` does, so that no build differs from another.
    const Base reciprocal = reciprocal_vartime<Base>(n.small < 0 ? -n.small : n.small);
    return n.small < 0 ? product(x, -reciprocal) : product(x, reciprocal);
  }

 private:
  ISOSIMD_NOINLINE static void multiply_in_full(typename K::Element& result, const F& x,
                                                const AnyInteger& n) {
    const F multiple = product(x, Base::from_integer(n));
    result = Access::limbs(multiple);
  }
};

/// Products with, and quotients by, an integer or an element of the base field.
template <class F, class Base, class Scalar>
struct ScalarProducts {
  template <class = void>
  [[nodiscard]] friend auto operator*(const Argument<F>& x, const Scalar& y) {
    return Scaling<F, Base>::product(*x, y);
  }
  template <class = void>
  [[nodiscard]] friend auto operator*(const Scalar& x, const Argument<F>& y) {
    return Scaling<F, Base>::product(*y, x);
  }
  template <class = void>
  [[nodiscard]] friend F operator/(const Argument<F>& x, const Scalar& y) {
    return Scaling<F, Base>::quotient(*x, y);
  }
  template <class = void>
  friend F& operator*=(F& x, const Scalar& y) {
    return x = Scaling<F, Base>::product(x, y);
  }
  template <class = void>
  friend F& operator/=(F& x, const Scalar& y) {
    return x = Scaling<F, Base>::quotient(x, y);
  }
};

/// Sums and differences with those.
template <class F, Accepts Kinds>
struct ScalarSums {
  template <class = void>
  [[nodiscard]] friend auto operator+(const Argument<F, Kinds>& x,
                                      const Argument<F, scalar_operands>& y) {
    return unreduced(*x + *y);
  }
  template <class = void>
  [[nodiscard]] friend auto operator+(const Argument<F, scalar_operands>& x,
                                      const Argument<F, Kinds>& y) {
    return unreduced(*x + *y);
  }
  template <class = void>
  [[nodiscard]] friend auto operator-(const Argument<F, Kinds>& x,
                                      const Argument<F, scalar_operands>& y) {
    return unreduced(*x - *y);
  }
  template <class = void>
  [[nodiscard]] friend auto operator-(const Argument<F, scalar_operands>& x,
                                      const Argument<F, Kinds>& y) {
    return unreduced(*x - *y);
  }
};

/// A prime field has its products with its own elements already.
template <class F>
struct ScalarProducts<F, F, Argument<F>> {};

/// The base class of the field F, whose prime field is `Base`.
template <class F, class Base = F>
struct Notation : Operand,
                  mistakes::ForeignOperands<F>,
                  ScalarProducts<F, Base, IntegerOperand>,
                  ScalarProducts<F, Base, Argument<Base>>,
                  ScalarSums<F, reduced_operands>,
                  ScalarSums<F, unreduced_operands> {
  template <class = void>
  [[nodiscard]] friend F operator/(const Argument<F, all_operands>& x, const Argument<F>& y) {
    return *x * inverse(*y);
  }
  template <class = void>
  friend F& operator/=(F& x, const Argument<F>& y) {
    return x *= inverse(*y);
  }
  template <class = void>
  friend F& operator+=(F& x, const Argument<F, scalar_operands>& y) {
    return x += *y;
  }
  template <class = void>
  friend F& operator-=(F& x, const Argument<F, scalar_operands>& y) {
    return x -= *y;
  }
  template <class = void>
  [[nodiscard]] friend auto operator==(const Argument<F, all_operands>& x,
                                       const Argument<F, all_operands>& y) {
    return is_zero(*x - *y);
  }
  template <class = void>
  [[nodiscard]] friend auto operator!=(const Argument<F, all_operands>& x,
                                       const Argument<F, all_operands>& y) {
    return ~is_zero(*x - *y);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
