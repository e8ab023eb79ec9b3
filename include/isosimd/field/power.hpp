/// \file
/// Powers, inverses and square roots.
#pragma once

#include <isosimd/core/secret.hpp>
#include <isosimd/field/detail/big_exponent.hpp>
#include <isosimd/field/detail/primality.hpp>
#include <isosimd/field/detail/public_power.hpp>
#include <isosimd/field/detail/secret_power.hpp>
#include <isosimd/field/detail/square_root.hpp>
#include <isosimd/field/predicates.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// base^exponent, for a little-endian exponent that may be secret. 0^0 is 1.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, std::span<const std::uint8_t> exponent) {
  return detail::secret_power<detail::FieldOf<E>>(std::forward<E>(base), exponent);
}

/// base^exponent, for an unsigned exponent that may be secret.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, std::uint64_t exponent) {
  std::array<std::uint8_t, 8> bytes{};
  detail::words_to_bytes(bytes, detail::Words<1>{exponent});
  return pow(std::forward<E>(base), bytes);
}

/// base^exponent, for a signed or 128-bit exponent that may be secret. A negative exponent gives a
/// power of the inverse. The sign may be secret too, so this costs an inversion unless the exponent
/// is a non-negative constant.
template <Expression E, detail::IntegerLike Integer>
  requires(!(std::is_unsigned_v<Integer> && sizeof(Integer) <= 8))
[[nodiscard]] ISOSIMD_INLINE inline detail::FieldOf<E> pow(E&& base, Integer exponent) {
  if constexpr (std::is_integral_v<Integer> && sizeof(Integer) <= 8) {
    if (__builtin_constant_p(exponent) && exponent >= 0) {
      return pow(std::forward<E>(base), static_cast<std::uint64_t>(exponent));
    }
  }
  return detail::signed_power<detail::FieldOf<E>>(std::forward<E>(base), exponent,
                                                  sizeof(exponent + 0) > 8 ? 16 : 8);
}

/// \cond
ISOSIMD_REFUSE(ISOSIMD_NO_INTEGER,
               detail::Refused pow(L&&, R&&) requires(Expression<L>&& detail::FloatingPoint<R>));
ISOSIMD_REFUSE("an exponent of class type would lose its sign: convert it to a built-in integer",
               detail::Refused pow(L&&, R&&) requires(Expression<L>&& detail::IntegerClass<R>));
/// \endcond

/// base^exponent, for a public exponent in a string literal, as in `pow(x, "(p+1)/4")`. The
/// compiler reads it as a formula like that of `Prime`, in which p is the prime. The time depends
/// only on the exponent.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> pow(
    E&& base, const detail::ExponentLiteral<typename detail::FieldOf<E>::Prime>& exponent) {
  return detail::big_power<detail::FieldOf<E>>(std::forward<E>(base), exponent.value);
}

/// The same for a public integer of Boost.Multiprecision, such as a `cpp_int`, or an expression of
/// those. The time depends on the exponent alone.
template <Expression E, detail::BoostInteger Integer>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, const Integer& exponent) {
  const typename detail::Evaluated<Integer>::type value = exponent;
  const detail::FieldOf<E> x = std::forward<E>(base);
  const auto bytes = detail::magnitude_bytes_vartime(value);
  return pow(value < 0 ? inverse(x) : x, std::span<const std::uint8_t>(bytes));
}

/// 1 / x, and 0 in a lane that is 0.
template <detail::PrimeFieldExpression E>
[[nodiscard]] detail::FieldOf<E> inverse(E&& x) {
  using F = detail::FieldOf<E>;
  detail::require_prime_modulus<F>();
  if constexpr (detail::inverts_lane_by_lane<F>) {
    return detail::inverse_of_lanes<F>(std::forward<E>(x));
  } else {
    static constexpr auto exponent = detail::prime_exponent<typename F::Prime>(2, 0);
    return detail::public_power<F>(std::forward<E>(x), exponent);
  }
}

/// A square root in each lane for which `is_square` holds, the same in every layout. The other
/// lanes get some value that is not a root. Constant time.
///
/// If p is 3 modulo 4, it is x^((p + 1) / 4): the root that is itself a square. In general, let
/// p - 1 be 2^s t for an odd t, and n the least non-square. It is the root x^((t + 1) / 2) n^(t k)
/// with k below 2^(s - 1). To pick another, use `is_odd` or `is_less`.
template <detail::PrimeFieldExpression E>
[[nodiscard]] detail::FieldOf<E> sqrt(E&& x) {
  return detail::square_root<detail::FieldOf<E>>(std::forward<E>(x));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
