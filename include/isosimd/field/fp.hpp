/// \file
/// Elements of a prime field, one per lane.
#pragma once

#include <isosimd/core/formula_error.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/detail/expression/evaluate.hpp>
#include <isosimd/detail/field/mistakes.hpp>
#include <isosimd/detail/field/notation.hpp>
#include <isosimd/detail/integer/residue.hpp>
#include <isosimd/detail/kernel/defaults.hpp>
#include <isosimd/field/expression.hpp>
#include <isosimd/field/prime.hpp>
#include <isosimd/simd/mask.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// A value, and the lanes in which it means something.
template <class F>
struct Masked {
  F value;                 ///< Zero in the other lanes.
  typename F::Mask valid;  ///< Still secret.
};

namespace detail {

/// The value if every lane is valid. Only that verdict is revealed.
template <class F>
Result<F> if_all_canonical(const Masked<F>& imported) {
  std::uint64_t all_valid = 1;
  for (const std::uint64_t valid : imported.valid.words()) all_valid &= valid;
  if (declassify(all_valid) == 0) return Error::not_canonical;
  return imported.value;
}

/// A lane beyond the last is a programming error.
inline std::size_t checked_lane(std::size_t lane, std::size_t lanes) {
  if (lane >= lanes) fail("a lane index is beyond the field's lane count");
  return lane;
}

/// field/text.hpp has the real one, so that other programs need not compile it.
template <class F>
struct Parser {
  static_assert(sizeof(F) == 0, "to parse a field element, include <isosimd/field/text.hpp>");
  static Result<F, FormulaError> parse(std::string_view text, std::string_view generator);
};

}  // namespace detail

/// `lanes` elements of the field of the prime P, operated on at once and in constant time.
///
/// `+`, `-`, `*` and `square` build expressions, which are evaluated on conversion to `Fp`, with as
/// few carries and reductions as their bounds allow. The destination may be an operand. Every
/// layout gives the same bytes on every target; the defaults are the target's fastest for batches.
///
/// `x / y` is `x * inverse(y)`, and `x == y` and `x != y` give a `Mask`. One operand of any
/// operator may be a built-in integer, which may be secret. A small constant needs no product.
template <class P, class Layout = detail::BatchLayout<P>,
          class LimbRadix = detail::BestRadix<P, Layout>, class... Policies>
class Fp : public detail::Notation<Fp<P, Layout, LimbRadix, Policies...>> {
  friend detail::Access;
  using Kernel = typename detail::KernelChoice<P, Layout, LimbRadix, Policies...>::type;
  using Residue = detail::Residue<P>;
  static_assert(detail::FieldKernel<Kernel>);
  static constexpr detail::Bound bound = Kernel::limits.reduced;

 public:
  using Field = Fp;                                    ///< The field of an expression.
  using Prime = P;                                     ///< The modulus.
  static constexpr std::size_t lanes = Kernel::lanes;  ///< The elements in a value.
  /// How many of the products in one `together` run at the same time.
  static constexpr std::size_t ways = detail::ways_of<Kernel>();
  using Mask = isosimd::Mask<lanes>;  ///< A truth value for each element.
  /// One element as a plain little-endian integer.
  using Bytes = std::array<std::uint8_t, std::size_t{(P::bits + 7) / 8}>;

  /// Zero in every lane.
  constexpr Fp() : limbs_{} {}
  /// Not initialised: for the library alone.
  explicit Fp(detail::Unset) {}

  /// Computes the expression.
  template <ExpressionOf<Fp> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Fp>)
  // NOLINTNEXTLINE(google-explicit-constructor): an expression stands for its value.
  Fp(E&& expression) {
    detail::evaluate_reduced(limbs_, expression);
  }

  /// \cond
  ISOSIMD_REFUSE_CONVERSIONS(Fp);
  /// \endcond

  /// Computes the expression, which may refer to this element.
  template <ExpressionOf<Fp> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Fp>)
  Fp& operator=(E&& expression) {
    detail::evaluate_reduced(limbs_, expression);
    return *this;
  }

  /// Adds in place.
  template <ExpressionOf<Fp> E>
  Fp& operator+=(E&& other) {
    return *this = *this + std::forward<E>(other);
  }
  /// Subtracts in place.
  template <ExpressionOf<Fp> E>
  Fp& operator-=(E&& other) {
    return *this = *this - std::forward<E>(other);
  }
  /// Multiplies in place.
  template <ExpressionOf<Fp> E>
  Fp& operator*=(E&& other) {
    return *this = *this * std::forward<E>(other);
  }

  /// The prime's size, the layout and the radix, as in "Fp<P511, Lanes<4>, FloatRadix<47>>".
  static std::string name() {
    return "Fp<P" + std::to_string(P::bits) + ", " + Layout::name() + ", " + LimbRadix::name() +
           ">";
  }

  /// 0 in every lane.
  static const Fp& zero() {
    static constexpr Fp value;
    return value;
  }

  /// 1 in every lane.
  static const Fp& one() { return raw_power_of_two<Kernel::montgomery_bits>(); }

  /// 2^Exponent in every lane. The exponent may be negative.
  template <int Exponent>
  static const Fp& power_of_two() {
    return raw_power_of_two<Kernel::montgomery_bits + Exponent>();
  }

  /// `value` modulo p, in every lane, for any built-in integer of either sign. Costs a
  /// multiplication.
  static Fp from_integer(detail::AnyInteger value) {
    const Residue residue = detail::residue_of<P>(value);
    return from_residues([&](std::size_t) { return residue; });
  }

  /// The same, for a pointer to a function of `std::uint64_t`.
  template <std::same_as<std::uint64_t> Word>
  static Fp from_integer(Word value) {
    return from_integer(detail::AnyInteger(value));
  }

  /// A uniform element in each lane, or `Error::random_source_failed`. Each lane in turn takes 16
  /// bytes more than p's words have, as a little-endian integer modulo p. So the bias is below
  /// 2^-128, nothing is rejected, and the time is constant.
  template <RandomSource Source = SystemRandom>
  static Result<Fp> random(Source&& source = {}) {
    constexpr std::size_t words = P::value.size() + 2;
    SecretBytes<8 * words * lanes> bytes;
    if (!source(std::span<std::uint8_t>(bytes))) return Error::random_source_failed;
    const Fp divided = raw([&](std::size_t lane) {
      const auto drawn = std::span<const std::uint8_t>(bytes).subspan(8 * words * lane, 8 * words);
      return detail::montgomery_residue<P>(detail::words_from_bytes<words>(drawn));
    });
    return Fp(divided * raw_power_of_two<2 * Kernel::montgomery_bits + 64 * int{words}>());
  }

  /// The value of a text such as "3" or "Mod(3, 419)" in every lane, or a list such as "[1, 2]"
  /// lane by lane. Takes variable time, and needs `<isosimd/field/text.hpp>`. The result converts
  /// to `Result<Fp>`.
  template <std::same_as<Fp> Self = Fp>
  static Result<Self, FormulaError> parse(std::string_view text) {
    return detail::Parser<Self>::parse(text, {});
  }

  /// Lanes that are not below p become zero, and are not `valid`. Reveals nothing.
  static Masked<Fp> from_bytes_masked(const std::array<Bytes, lanes>& bytes) {
    std::array<std::uint64_t, lanes> valid{};
    const Fp value = from_residues([&](std::size_t lane) {
      Residue residue = detail::words_from_bytes<P::value.size()>(bytes[lane]);
      valid[lane] = detail::words_less_mask(residue, P::value);
      detail::assign_words_if(~valid[lane], residue, Residue{});
      return residue;
    });
    return {value, Mask::from_words([&](std::size_t lane) { return valid[lane]; })};
  }

  /// `Error::not_canonical` unless every lane is below p. Only that verdict is revealed.
  static Result<Fp> from_bytes(const std::array<Bytes, lanes>& bytes) {
    return detail::if_all_canonical(from_bytes_masked(bytes));
  }

  /// Each lane's canonical value.
  [[nodiscard]] std::array<Bytes, lanes> to_bytes() const {
    const Fp plain = *this * raw_power_of_two<0>();
    std::array<Bytes, lanes> bytes;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      detail::words_to_bytes(bytes[lane], Kernel::read(plain.limbs_, lane));
    }
    return bytes;
  }

  /// Lane `from` of `source`, which may have any layout, in every lane.
  template <class... Other>
  static Fp broadcast(const Fp<P, Other...>& source, std::size_t from = 0) {
    return gather(source, [&](std::size_t) { return from; });
  }

  /// Lane i is lane index(i) of `source`, which may have any layout. The indices are public, and
  /// must be below the source's lane count.
  template <class... Other, class Index>
  static Fp gather(const Fp<P, Other...>& source, Index index) {
    using Source = detail::KernelOf<Fp<P, Other...>>;
    const auto& limbs = detail::Access::limbs(source);
    Fp result;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::size_t from = detail::checked_lane(index(lane), Source::lanes);
      if constexpr (std::same_as<Source, Kernel>) {
        Kernel::copy_lane(result.limbs_, lane, limbs, from);
      } else {
        Kernel::write(result.limbs_, lane, Source::read(limbs, from));
      }
    }
    if constexpr (Source::montgomery_bits != Kernel::montgomery_bits) {
      result *= power_of_two<Kernel::montgomery_bits - Source::montgomery_bits>();
    }
    return result;
  }

  /// Lane `index`'s canonical value.
  [[nodiscard]] Bytes lane(std::size_t index) const {
    return to_bytes()[detail::checked_lane(index, lanes)];
  }

  /// Lane `index` becomes lane `from` of `source`.
  void set_lane(std::size_t index, const Fp& source, std::size_t from = 0) {
    Kernel::copy_lane(limbs_, detail::checked_lane(index, lanes), source.limbs_,
                      detail::checked_lane(from, lanes));
  }

 private:
  /// The element whose limbs hold residue(lane), taken as they are.
  template <class Lane>
  static constexpr Fp raw(Lane residue) {
    Fp result;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      Kernel::write(result.limbs_, lane, residue(lane));
    return result;
  }

  template <int Exponent>
  static const Fp& raw_power_of_two() {
    static constexpr Fp value = [] {
      Fp result;
      Kernel::write(result.limbs_, 0, detail::power_of_two_residue<P, Exponent>);
      for (std::size_t lane = 1; lane < lanes; ++lane) {
        Kernel::copy_lane(result.limbs_, lane, result.limbs_, 0);
      }
      return result;
    }();
    return value;
  }

  template <class Lane>
  static Fp from_residues(Lane residue) {
    Fp result = raw(residue);
    return result *= raw_power_of_two<2 * Kernel::montgomery_bits>();
  }

  typename Kernel::Element limbs_;
};

/// The field of P that is fastest for one computation at a time on this target.
template <class P>
using LowLatencyFp = Fp<P, detail::SingleLayout<P>>;

namespace detail {

template <class F>
struct SingleChoice : std::type_identity<F> {};

template <class P, std::size_t N, std::size_t K, class... Rest>
  requires(N > 1)
struct SingleChoice<Fp<P, Lanes<N, K>, Rest...>>
    : std::type_identity<Fp<P, SideBySide<Lanes<N, K>>, Rest...>> {};

/// The field whose lanes a `SideBySide` field borrows.
template <class F>
struct HostChoice : std::type_identity<F> {};

template <class P, class Layout, class... Rest>
struct HostChoice<Fp<P, SideBySide<Layout>, Rest...>> : std::type_identity<Fp<P, Layout, Rest...>> {
};

template <class F>
using HostField = typename HostChoice<F>::type;

/// F for single calls: a field of several elements lends its lanes to one computation.
template <class F>
using SingleField = typename SingleChoice<F>::type;

}  // namespace detail

}  // namespace isosimd::inline ISOSIMD_TARGET
