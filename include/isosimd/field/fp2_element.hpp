/// \file
/// Elements of the quadratic extension Fp(i), with i^2 = -1.
#pragma once

#include <isosimd/field/detail/fp2/choice.hpp>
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

/// Another name for `ComplexLanes`, as the papers say "2-way". It is unrelated to `F::ways`.
template <std::size_t N>
using Ways = ComplexLanes<N>;

/// `lanes` elements of Fp(i) over the field F, whose prime must be 3 modulo 4.
///
/// Expressions, `lazy` and `together` work as for `Fp`. By default each lane of F holds one
/// element. With `ComplexLanes<2>` or `ComplexLanes<4>`, that many lanes share an element, which
/// lowers the latency of a product. Over a `SideBySide` field, each `together` picks the grouping
/// that fills the lanes.
///
/// One operand of any operator may be an integer or an expression over F. If F has more lanes than
/// this field, its first `lanes` lanes are used.
template <class F, class Grouping = ComplexLanes<1>>
class Fp2 : public detail::Operand {
  friend detail::Access;
  static_assert(detail::is_prime_field<F>, "the base field of Fp2 must be an Fp");
  static_assert(F::Prime::value[0] % 4 == 3, "Fp2 adjoins a root of -1, so p must be 3 modulo 4");
  using Backend = typename detail::ComplexBackendChoice<F, Grouping::count>::type;
  static_assert(detail::ComplexBackend<Backend, F>);
  static constexpr detail::Bound bound = Backend::limits.reduced;
  static constexpr std::size_t part_size = sizeof(typename F::Bytes);
  using PartBytes = std::array<typename F::Bytes, F::lanes>;

 public:
  using Field = Fp2;                                    ///< The field of an expression.
  using Base = F;                                       ///< The field of the parts.
  using Prime = typename F::Prime;                      ///< Its modulus.
  static constexpr std::size_t lanes = Backend::lanes;  ///< The elements in a value.
  /// How many of the products in one `together` can run at the same time.
  static constexpr std::size_t ways = detail::ways_of<Backend>();
  using Mask = isosimd::Mask<lanes>;  ///< A truth value for each element.
  /// One element: the real part and then the imaginary part, each as `Base::Bytes`.
  using Bytes = std::array<std::uint8_t, 2 * part_size>;

  /// Zero in every lane.
  constexpr Fp2() : limbs_{} {}
  /// Leaves the value uninitialised. Only the library uses this.
  explicit Fp2(detail::Unset) {}

  /// real + imaginary * i, from the first `lanes` lanes of each.
  explicit Fp2(const F& real, const F& imaginary = F::zero()) {
    Backend::assemble(limbs_, real, imaginary);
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
  ISOSIMD_REFUSE_METHODS;
  /// \endcond

  /// Computes the expression, which may refer to this element.
  template <ExpressionOf<Fp2> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Fp2>)
  Fp2& operator=(E&& expression) {
    detail::evaluate_reduced(limbs_, expression);
    return *this;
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

  /// A uniformly random element in each lane, or `Error::random_source_failed`. The real parts are
  /// drawn first and then the imaginary parts, each by `Base::random`.
  template <RandomSource Source = SystemRandom>
  static Result<Fp2> random(Source&& source = {}) {
    const Result<F> real = F::random(source);
    if (!real) return real.error();
    const Result<F> imaginary = F::random(source);
    if (!imaginary) return imaginary.error();
    return Fp2(*real, *imaginary);
  }

  /// Reads a text such as "3*i + 2", like `Base::parse`. The text may call the generator `i`, `I`,
  /// `$.1` or `K.1` (as Magma does), or by the name in `generator`. The generator is a root of
  /// `modulus`, such as "x^2 + 430*x + 7", or by default of x^2 + 1.
  template <std::same_as<Fp2> Self = Fp2>
  static Result<Self, FormulaError> parse(std::string_view text, std::string_view generator = {},
                                          std::string_view modulus = {}) {
    return detail::Parser<Self>::parse(text, generator, modulus);
  }

  /// The real parts. If F has more lanes than this field, they repeat.
  [[nodiscard]] F real() const { return part(0); }
  /// The imaginary parts, with lanes as in `real()`.
  [[nodiscard]] F imaginary() const { return part(1); }

  /// Imports an element for each lane. One with a part that is not below p gives zero, and its lane
  /// is not `valid`. Nothing becomes public.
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
    Backend::select(result.value.limbs_, result.valid, result.value.limbs_, zero().limbs_);
    return result;
  }

  /// Imports an element for each lane, or gives `Error::not_canonical` if any part is not below p.
  /// Only that verdict becomes public.
  static Result<Fp2> from_bytes(const std::array<Bytes, lanes>& bytes) {
    return detail::if_all_canonical<Fp2>(from_bytes_masked(bytes));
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
  [[nodiscard]] Bytes lane(detail::Count index) const {
    return to_bytes()[detail::checked_lane(index, lanes)];
  }

  /// Lane `index` becomes lane `from` of `source`.
  void set_lane(detail::Count index, const Fp2& source, detail::Count from = 0) {
    detail::checked_lane(index, lanes);
    const Mask chosen =
        Mask::from_words([&](std::size_t lane) { return detail::equal_mask(lane, index); });
    Backend::select(limbs_, chosen, broadcast(source, from).limbs_, limbs_);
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
  static Fp2 broadcast(const Fp2<Other...>& source, detail::Count from = 0) {
    return gather(source, [&](std::size_t) { return from; });
  }

 private:
  [[nodiscard]] F part(std::size_t index) const {
    F result(detail::Unset{});
    Backend::extract(result, limbs_, index);
    return result;
  }

  typename Backend::Element limbs_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
