/// \file
/// Decides whether public curves over p = 2^k * l1 * ... * ln - 1 are supersingular.
#pragma once

#include <isosimd/curve/detail/odd/even_part.hpp>
#include <isosimd/curve/detail/odd/multiplier.hpp>
#include <isosimd/curve/detail/odd/point_count.hpp>
#include <isosimd/curve/detail/odd/random_element.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Tests whether [p + 1]P is the identity for one point P, whose x is a hash of the curve.
/// docs/guides/security.md proves that an ordinary curve passes with a probability below
/// 2^-error_bits. The object is scratch, and belongs on the heap.
template <Field F>
class HashedPointTest {
  using P = typename F::Prime;

 public:
  static constexpr int error_bits = P::bits / 2 - 4;

  /// The lanes in which y^2 = x^3 + a x^2 + x is supersingular. No lane may be singular.
  ISOSIMD_NOINLINE std::bitset<F::lanes> run(const F& a) {
    curve_ = Curve<F>::from_coefficient(a);
    point_ = {hashed(a), F::one()};
    const std::array points{&point_};
    clear_even_part<F>(points, curve_);
    multiplier_.multiply(points, SmallPrimes<P>::all(), curve_);
    // `PrimeMultiplier` never returns (0 : 0), so z = 0 means the identity.
    return declassify(is_zero(point_.z));
  }

 private:
  ISOSIMD_NOINLINE static F hashed(const F& a) {
    const auto bytes = a.to_bytes();
    std::array<std::span<const std::uint8_t>, F::lanes> inputs;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) inputs[lane] = bytes[lane];
    Shake256Lanes<F::lanes> shake;
    shake.absorb(inputs);
    return squeezed_element<F>(shake);
  }

  Curve<F> curve_;
  Point<F> point_;
  PrimeMultiplier<F> multiplier_;
};

template <Field F>
using SupersingularityTest = std::conditional_t<(HashedPointTest<F>::error_bits >= 200),
                                                HashedPointTest<F>, PointCountTest<F>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
