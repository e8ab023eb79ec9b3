/// \file
/// An integer for each lane: the result of a logarithm, and a scalar for a multiple.
#pragma once

#include <isosimd/core/random.hpp>
#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/integer_reader.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// A non-negative integer for each lane of F, with as many bytes as an element. It may be secret.
/// It serves as a scalar for `multiple` and as an exponent for `pow`.
template <Field F>
struct Integers : detail::curve_mistakes::IntegersTag {
  using Mask = typename F::Mask;  ///< A truth value for each lane.
  /// How many bits each integer has room for.
  static constexpr std::size_t bits = 8 * sizeof(typename F::Bytes);

  std::array<typename F::Bytes, F::lanes> bytes{};  ///< Each lane's integer, little-endian.

  /// Zero in every lane.
  Integers() = default;
  /// From each lane's bytes.
  // NOLINTNEXTLINE(google-explicit-constructor): the bytes are the integers.
  Integers(const std::array<typename F::Bytes, F::lanes>& each_lane) : bytes(each_lane) {}
  /// \cond
  ISOSIMD_REFUSE(
      "Integers has bytes for each lane: write Integers<F>::parse(\"[1, 2]\"), or give one integer "
      "to multiple(p, k, curve)",
      Integers(R, ...) requires std::is_arithmetic_v<R>);
  /// \endcond

  /// Reads an integer formula such as "3^137" into every lane, or a list such as "[0, 1, p, 3]"
  /// lane by lane. It takes variable time.
  static Result<Integers, FormulaError> parse(std::string_view text) {
    Integers integers;
    detail::Scanner scanner(text);
    detail::read_integers<F>(scanner, integers.bytes);
    if (scanner.failed()) return scanner.error();
    return integers;
  }

  /// A uniformly random integer of `bits` bits in each lane, or `Error::random_source_failed`.
  /// Constant time.
  template <RandomSource Source = SystemRandom>
  static Result<Integers> random(Source&& source = {}) {
    Integers integers;
    for (auto& lane : integers.bytes) {
      if (!source(std::span<std::uint8_t>(lane))) return Error::random_source_failed;
    }
    return integers;
  }

  /// The lanes in which `Integers` equal a scalar of any kind, as in `k == "2^4"`. Constant time.
  [[nodiscard]] friend Mask operator==(const detail::AnyScalar<F>& m,
                                       const detail::AnyScalar<F>& n) {
    return detail::are_equal(m, n);
  }
  /// The other lanes. Constant time.
  [[nodiscard]] friend Mask operator!=(const detail::AnyScalar<F>& m,
                                       const detail::AnyScalar<F>& n) {
    return ~detail::are_equal(m, n);
  }

  /// A view of the bytes, for `multiple` and `three_point_ladder`.
  [[nodiscard]] Scalars<F::lanes> scalars() const& {
    Scalars<F::lanes> view;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) view[lane] = bytes[lane];
    return view;
  }
  /// A view of a temporary would dangle.
  void scalars() const&& = delete;

  /// The same view, for an argument. Like a `std::string_view`, it must not outlive the integers.
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for the integers.
  operator Scalars<F::lanes>() const { return scalars(); }
};

/// m becomes n in the lanes of the mask. Constant time.
template <Field F>
void conditional_assign(const typename F::Mask& mask, Integers<F>& m, const Integers<F>& n) {
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    for (std::size_t i = 0; i < m.bytes[lane].size(); ++i) {
      m.bytes[lane][i] = static_cast<std::uint8_t>(
          detail::choose(mask.words()[lane], n.bytes[lane][i], m.bytes[lane][i]));
    }
  }
}

/// base^exponent, with an exponent for each lane. Constant time.
template <Expression E, Field G>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, const Integers<G>& exponent) {
  using F = detail::FieldOf<E>;
  return detail::secret_power<F>(std::forward<E>(base),
                                 detail::AnyScalar<F>(exponent).magnitudes());
}

/// \cond
ISOSIMD_REFUSE("a Masked result may have failed in some lanes: check .valid, and use .value",
               detail::Refused pow(L&&, const Masked<R>&));
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
