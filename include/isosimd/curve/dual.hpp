/// \file
/// The dual of an isogeny.
#pragma once

#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/detail/dual_chain.hpp>
#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/other_calls.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The dual of `smooth_isogeny(domain, kernel, degree)`. Replaces `points`, which lie on that
/// isogeny's codomain, with their images on `domain` itself. So the isogeny followed by its dual is
/// multiplication by the degree, even if either curve has j = 0 or 1728.
///
/// `complement` is any point that forms a basis of E[degree] with `kernel`. Over Fp, one of the two
/// may lie on the twist. Constant time. Costs two isogenies.
///
/// For twice an odd degree, the result is not `valid` if p is 3, or if p is 5 and a is 0.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] ChainImage<F> dual_smooth_isogeny(const C& domain, const detail::XOnly<F>& kernel,
                                                const detail::XOnly<F>& complement,
                                                const detail::AnyOrder<F>& degree,
                                                const detail::AnyPassengers<F>& points) {
  const Curve<F>& curve = detail::curve_of(domain);
  return {curve,
          detail::push_through_dual<detail::any_prime>(curve, kernel, complement, degree, points)};
}

/// The same for `isogeny_chain<L>(domain, kernel, exponent)`. Constant time.
template <unsigned L, detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] ChainImage<F> dual_isogeny_chain(const C& domain, const detail::XOnly<F>& kernel,
                                               const detail::XOnly<F>& complement,
                                               detail::Count exponent,
                                               const detail::AnyPassengers<F>& points) {
  const Curve<F>& curve = detail::curve_of(domain);
  return {curve, detail::push_through_dual<L>(curve, kernel, complement,
                                              detail::power_order<L, F>(exponent), points)};
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    dual_smooth_isogeny,
    "write dual_smooth_isogeny(domain, kernel, complement, degree, points), where the complement "
    "forms a basis with the kernel point");
ISOSIMD_REFUSE_OTHER_CALLS(
    dual_isogeny_chain,
    "write dual_isogeny_chain<L>(domain, kernel, complement, e, points) for the degree L^e, or "
    "dual_smooth_isogeny");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
