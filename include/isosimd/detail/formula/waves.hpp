/// \file
/// Doubling and differential addition, each written once as three waves of two independent
/// products. A formula puts waves side by side as it likes, which is how a ladder fills four ways.
#pragma once

#include <isosimd/detail/formula/packed_pair.hpp>
#include <isosimd/field/together.hpp>

#include <tuple>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Two expressions that are not yet computed.
template <class First, class Second>
struct Wave {
  First first;
  Second second;
};

template <class First, class Second>
Wave(First, Second) -> Wave<First, Second>;

/// The values of one wave, or of two side by side.
template <class A, class B>
auto values_of(Wave<A, B> w) {
  if constexpr (OfHalves<A>) {
    PackedPair<typename FieldOf<A>::Pairs> values;
    evaluate_packed(values.x.limbs_, w.first, w.second);
    return values;
  } else {
    return together(std::move(w.first), std::move(w.second));
  }
}

template <class A, class B, class C, class D>
auto values_of(Wave<A, B> v, Wave<C, D> w) {
  return together(std::move(v.first), std::move(v.second), std::move(w.first), std::move(w.second));
}

/// Likewise, into `std::tie(...)`. Packed results are the two halves of one pair.
template <class Results, class A, class B>
void assign_values(Results results, Wave<A, B> w) {
  if constexpr (OfHalves<A>) {
    evaluate_packed(std::get<0>(results).limbs_, w.first, w.second);
  } else {
    assign_together(results, std::move(w.first), std::move(w.second));
  }
}

template <class Results, class A, class B, class C, class D>
void assign_values(Results results, Wave<A, B> v, Wave<C, D> w) {
  assign_together(results, std::move(v.first), std::move(v.second), std::move(w.first),
                  std::move(w.second));
}

/// P + Q from P, Q and P - Q (Montgomery, 1987). Cost: 4M + 2S.
namespace addition {

/// (u, v), from x + z and x - z of P.
template <class Sum, class Difference, class Point>
auto crossed(Sum&& p_sum, Difference&& p_difference, const Point& q) {
  return Wave{std::forward<Difference>(p_difference) * (q.x + q.z),
              std::forward<Sum>(p_sum) * (q.x - q.z)};
}

/// (plus, minus).
template <class U, class V>
auto squared(const U& u, const V& v) {
  return Wave{square(u + v), square(u - v)};
}

/// (x, z) of the sum.
auto scaled(const auto& difference_x, const auto& difference_z, const auto& plus,
            const auto& minus) {
  return Wave{difference_z * plus, difference_x * minus};
}

}  // namespace addition

/// [2]P (Montgomery, 1987). Cost: 4M + 2S.
namespace doubling {

/// (plus, minus), from x + z and x - z. Their `gap`, plus - minus, is 4xz.
template <class Sum, class Difference>
auto squared(Sum&& p_sum, Difference&& p_difference) {
  return Wave{square(std::forward<Sum>(p_sum)), square(std::forward<Difference>(p_difference))};
}

/// (scaled, twisted), by the curve's constants. If c24 is one, the first is `minus` itself.
template <class Curve, class F, class Gap>
auto weighted(const Curve& e, const F& minus, Gap&& gap) {
  return Wave{e.c24 * minus, e.a24 * std::forward<Gap>(gap)};
}

/// (x, z) of the double.
auto combined(const auto& scaled, const auto& twisted, const auto& plus, const auto& gap) {
  return Wave{scaled * plus, (scaled + twisted) * gap};
}

/// With s = plus + minus and the gap d, the double on y^2 = x^3 + a x^2 + x is also
/// (s^2 - d^2 : 2sd + a d^2), whose second wave is `squared(s, d)` (Hisil, Egrice and Yassi, 2020).
/// These are the two terms of its z.
template <class S, class D, class F>
auto z_terms(const S& s, const D& d, const F& a, const F& d_squared) {
  return Wave{(s + s) * d, a * d_squared};
}

}  // namespace doubling

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
