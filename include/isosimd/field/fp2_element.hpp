/// \file
/// Elements of the quadratic extension Fp(i), with i^2 = -1.
#pragma once

#include <isosimd/detail/fp2/side_by_side.hpp>
#include <isosimd/field/fp.hpp>
#include <isosimd/field/predicates.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// How many lanes of the base field work on one element of Fp2: 1, 2 or 4.
template <std::size_t N>
struct ComplexLanes {
  static constexpr std::size_t count = N;  ///< The lanes.
};

/// Another name for `ComplexLanes`. It has nothing to do with a field's `ways`.
template <std::size_t N>
using Ways = ComplexLanes<N>;

namespace detail {

template <class F, std::size_t Group>
struct ComplexKernelChoice {
  static_assert((Group == 2 || Group == 4) && F::lanes % Group == 0,
                "Fp2 takes ComplexLanes of 1, 2 or 4, which must divide the base field's lanes");
  using type = GroupedComplexKernel<F, Group>;
};

template <class F>
struct ComplexKernelChoice<F, 1> {
  using type = std::conditional_t<(F::ways > 1), SideBySideComplexKernel<F, HostField<F>>,
                                  SplitComplexKernel<F>>;
};

/// Lane i is lane i of `mask`, which repeats if it is the shorter.
template <std::size_t To, std::size_t From>
Mask<To> resized(const Mask<From>& mask) {
  return Mask<To>::from_words([&](std::size_t lane) { return mask.words()[lane % From]; });
}

}  // namespace detail

/// `lanes` elements of Fp(i) over the field F, whose prime must be 3 modulo 4.
///
/// Expressions, `lazy` and `together` work as for `Fp`. By default each lane of F holds an element.
/// With `ComplexLanes<2>` or `ComplexLanes<4>` that many lanes share one, which shortens a product.
/// Over a `SideBySide` field, each `together` takes the grouping that its products fill.
///
/// One operand of any operator may be an integer, or an expression over F, whose first lanes count.
template <class F, class Grouping = ComplexLanes<1>>
class Fp2 : public detail::Notation<Fp2<F, Grouping>, F> {
  friend detail::Access;
  static_assert(detail::is_prime_field<F>, "the base field of Fp2 must be an Fp");
  static_assert(F::Prime::value[0] % 4 == 3, "Fp2 adjoins a root of -1, so p must be 3 modulo 4");
  using Kernel = typename detail::ComplexKernelChoice<F, Grouping::count>::type;
  static constexpr detail::Bound bound = Kernel::limits.reduced;
  static constexpr std::size_t part_size = sizeof(typename F::Bytes);
  using PartBytes = std::array<typename F::Bytes, F::lanes>;

 public:
  using Field = Fp2;                                   ///< The field of an expression.
  using Base = F;                                      ///< The field of the parts.
  using Prime = typename F::Prime;                     ///< Its modulus.
  static constexpr std::size_t lanes = Kernel::lanes;  ///< The elements in a value.
  /// How many of the products in one `together` can run at the same time.
  static constexpr std::size_t ways = detail::ways_of<Kernel>();
  using Mask = isosimd::Mask<lanes>;  ///< A truth value for each element.
  /// One element: the real part and then the imaginary part, each as `Base::Bytes`.
  using Bytes = std::array<std::uint8_t, 2 * part_size>;

  /// Zero in every lane.
  constexpr Fp2() : limbs_{} {}
  /// Not initialised: for the library alone.
  explicit Fp2(detail::Unset) {}

  /// real + imaginary * i, from the first `lanes` lanes of each.
  explicit Fp2(const F& real, const F& imaginary = F::zero()) {
    Kernel::assemble(limbs_, real, imaginary);
  }

  /// Computes the expression.
  template <ExpressionOf<Fp2> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Fp2>)
  // NOLINTNEXTLINE(google-explicit-constructor): an expression stands for its value.
  Fp2(E&& expression) {
    detail::evaluate_reduced(limbs_, expression);
  }

  /// \cond
  ISOSIMD_REFUSE_CONVERSIONS(Fp2);
  /// \endcond

  /// Computes the expression, which may refer to this element.
  template <ExpressionOf<Fp2> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Fp2>)
  Fp2& operator=(E&& expression) {
    detail::evaluate_reduced(limbs_, expression);
    return *this;
  }

  /// Adds in place.
  template <ExpressionOf<Fp2> E>
  Fp2& operator+=(E&& other) {
    return *this = *this + std::forward<E>(other);
  }
  /// Subtracts in place.
  template <ExpressionOf<Fp2> E>
  Fp2& operator-=(E&& other) {
    return *this = *this - std::forward<E>(other);
  }
  /// Multiplies in place.
  template <ExpressionOf<Fp2> E>
  Fp2& operator*=(E&& other) {
    return *this = *this * std::forward<E>(other);
  }

  /// The base field's name, and any grouping, as in "Fp2<Fp<P434, Lanes<4>, Radix<28>>>".
  static std::string name() {
    const std::string group = ", ComplexLanes<" + std::to_string(Grouping::count) + ">";
    return "Fp2<" + F::name() + (Grouping::count == 1 ? "" : group) + ">";
  }

  /// 0 in every lane.
  static const Fp2& zero() {
    static constexpr Fp2 value;
    return value;
  }

  /// 1 in every lane.
  static const Fp2& one() {
    static const Fp2 value(F::one());
    return value;
  }

  /// 2^Exponent in every lane. The exponent may be negative.
  template <int Exponent>
  static const Fp2& power_of_two() {
    static const Fp2 value(F::template power_of_two<Exponent>());
    return value;
  }

  /// `real + imaginary * i` modulo p, in every lane.
  static Fp2 from_integer(detail::AnyInteger real, detail::AnyInteger imaginary = {}) {
    return Fp2(F::from_integer(real), F::from_integer(imaginary));
  }

  /// The same, for a pointer to a function of `std::uint64_t`.
  template <std::same_as<std::uint64_t> Word>
  static Fp2 from_integer(Word real, Word imaginary) {
    return from_integer(detail::AnyInteger(real), imaginary);
  }

  /// A uniform element in each lane, or `Error::random_source_failed`. The real parts are drawn
  /// first, as by `Base::random`.
  template <RandomSource Source = SystemRandom>
  static Result<Fp2> random(Source&& source = {}) {
    const Result<F> real = F::random(source);
    if (!real) return real.error();
    const Result<F> imaginary = F::random(source);
    if (!imaginary) return imaginary.error();
    return Fp2(*real, *imaginary);
  }

  /// The value of a text such as "3*i + 2", as by `Base::parse`. The root of -1 is `i`, `I`,
  /// Magma's `$.1` or `K.1`, or `generator`.
  template <std::same_as<Fp2> Self = Fp2>
  static Result<Self, FormulaError> parse(std::string_view text, std::string_view generator = {}) {
    return detail::Parser<Self>::parse(text, generator);
  }

  /// The real parts. If F has more lanes than this field, they repeat.
  [[nodiscard]] F real() const { return part(0); }
  /// The imaginary parts, likewise.
  [[nodiscard]] F imaginary() const { return part(1); }

  /// Lanes with a part that is not below p become zero, and are not `valid`. Reveals nothing.
  static Masked<Fp2> from_bytes_masked(const std::array<Bytes, lanes>& bytes) {
    const auto imported = [&](std::size_t offset) {
      PartBytes parts{};
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::copy_n(&bytes[lane][offset], part_size, parts[lane].begin());
      }
      return F::from_bytes_masked(parts);
    };
    const Masked<F> real = imported(0);
    const Masked<F> imaginary = imported(part_size);
    Masked<Fp2> result{Fp2(real.value, imaginary.value),
                       detail::resized<lanes>(real.valid & imaginary.valid)};
    Kernel::select(result.value.limbs_, result.valid, result.value.limbs_, zero().limbs_);
    return result;
  }

  /// `Error::not_canonical` unless every part is below p. Only that verdict is revealed.
  static Result<Fp2> from_bytes(const std::array<Bytes, lanes>& bytes) {
    return detail::if_all_canonical(from_bytes_masked(bytes));
  }

  /// Each lane's canonical value.
  [[nodiscard]] std::array<Bytes, lanes> to_bytes() const {
    std::array<Bytes, lanes> bytes;
    for (std::size_t index = 0; index < 2; ++index) {
      const PartBytes parts = part(index).to_bytes();
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::ranges::copy(parts[lane], &bytes[lane][index * part_size]);
      }
    }
    return bytes;
  }

  /// Lane `index`'s canonical value.
  [[nodiscard]] Bytes lane(std::size_t index) const {
    return to_bytes()[detail::checked_lane(index, lanes)];
  }

  /// Lane `index` becomes lane `from` of `source`.
  void set_lane(std::size_t index, const Fp2& source, std::size_t from = 0) {
    detail::checked_lane(index, lanes);
    const Mask chosen =
        Mask::from_words([&](std::size_t lane) { return detail::equal_mask(lane, index); });
    Kernel::select(limbs_, chosen, broadcast(source, from).limbs_, limbs_);
  }

  /// Lane i is lane index(i) of `source`, which may have any layout. The indices are public, and
  /// must be below the source's lane count.
  template <class... Other, class Index>
  static Fp2 gather(const Fp2<Other...>& source, Index index) {
    const auto from = [&](std::size_t lane) {
      return detail::checked_lane(index(lane % lanes), Fp2<Other...>::lanes);
    };
    return Fp2(F::gather(source.real(), from), F::gather(source.imaginary(), from));
  }

  /// Lane `from` of `source`, which may have any layout, in every lane.
  template <class... Other>
  static Fp2 broadcast(const Fp2<Other...>& source, std::size_t from = 0) {
    return gather(source, [&](std::size_t) { return from; });
  }

 private:
  [[nodiscard]] F part(std::size_t index) const {
    F result(detail::Unset{});
    Kernel::extract(result, limbs_, index);
    return result;
  }

  typename Kernel::Element limbs_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
