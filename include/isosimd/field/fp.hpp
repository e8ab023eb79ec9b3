/// \file
/// Elements of a prime field, one per lane.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/core/formula_error.hpp>
#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/field/detail/backend/defaults.hpp>
#include <isosimd/field/detail/eager_operators.hpp>
#include <isosimd/field/detail/expression/evaluate.hpp>
#include <isosimd/field/detail/field_traits.hpp>
#include <isosimd/field/detail/mistakes.hpp>
#include <isosimd/field/detail/validation.hpp>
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

/// A value, and a mask of the lanes in which it is valid.
template <class F>
struct [[nodiscard]] Masked {
  F value;                 ///< Zero in the lanes that are not valid.
  typename F::Mask valid;  ///< The mask is secret, like the value.
};

/// `lanes` elements of the field of the prime P, operated on at once and in constant time.
///
/// `+`, `-`, `*` and `square` build expressions, which are evaluated on conversion to `Fp`, with as
/// few carries and reductions as their bounds allow. The destination may be an operand. Every
/// layout gives the same bytes on every target; the defaults are the target's fastest for batches.
///
/// `x / y` is `x * inverse(y)`, and `x == y` and `x != y` give a `Mask`. `+=`, `-=`, `*=` and `/=`
/// work in place. One operand of any operator may be a built-in integer, even a secret one. A small
/// constant, as in `2 * x`, costs only additions.
template <class P, class Layout = detail::BatchLayout<P>,
          class LimbRadix = detail::BestRadix<P, Layout>, class... Policies>
class Fp : public detail::Operand {
  friend detail::Access;
  using Backend = typename detail::BackendChoice<P, Layout, LimbRadix, Policies...>::type;
  using Residue = detail::Residue<P>;
  static_assert(detail::FieldBackend<Backend>);
  static constexpr detail::Bound bound = Backend::limits.reduced;

 public:
  using Field = Fp;                                     ///< The field of an expression.
  using Prime = P;                                      ///< The modulus.
  static constexpr std::size_t lanes = Backend::lanes;  ///< The elements in a value.
  /// How many of the products in one `together` run at the same time.
  static constexpr std::size_t ways = detail::ways_of<Backend>();
  using Mask = isosimd::Mask<lanes>;  ///< A truth value for each element.
  /// One element as a plain little-endian integer.
  using Bytes = std::array<std::uint8_t, std::size_t{(P::bits + 7) / 8}>;

  /// Zero in every lane.
  constexpr Fp() : limbs_{} {}
  /// Leaves the value uninitialised. Only the library uses this.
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
  ISOSIMD_REFUSE_METHODS;
  /// \endcond

  /// Computes the expression, which may refer to this element.
  template <ExpressionOf<Fp> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Fp>)
  Fp& operator=(E&& expression) {
    detail::evaluate_reduced(limbs_, expression);
    return *this;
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
  static const Fp& one() { return raw_power_of_two<Backend::montgomery_bits>(); }

  /// 2^Exponent in every lane. The exponent may be negative.
  template <int Exponent>
  static const Fp& power_of_two() {
    return raw_power_of_two<Backend::montgomery_bits + Exponent>();
  }

  /// `value` modulo p, in every lane, for any built-in integer of either sign. Costs a
  /// multiplication.
  static Fp from_integer(detail::AnyInteger value) {
    const Residue residue = detail::residue_of<P>(value);
    return from_residues([&](std::size_t) { return residue; });
  }

  /// A uniformly random element in each lane, or `Error::random_source_failed`. Each lane in turn
  /// draws two 64-bit words more than p has, and reduces them modulo p as a little-endian integer.
  /// So the bias is below 2^-128, no draw is rejected, and the time is constant.
  template <RandomSource Source = SystemRandom>
  static Result<Fp> random(Source&& source = {}) {
    constexpr std::size_t words = P::value.size() + 2;
    SecretBytes<8 * words * lanes> bytes;
    if (!source(std::span<std::uint8_t>(bytes))) return Error::random_source_failed;
    const Fp divided = raw([&](std::size_t lane) {
      const auto drawn = std::span<const std::uint8_t>(bytes).subspan(8 * words * lane, 8 * words);
      return detail::montgomery_residue<P>(detail::words_from_bytes<words>(drawn));
    });
    return Fp(divided * raw_power_of_two<2 * Backend::montgomery_bits + 64 * int{words}>());
  }

  /// Reads a text such as "3" or "Mod(3, 419)" into every lane, or a list such as "[1, 2]" lane by
  /// lane. It takes variable time, and needs `<isosimd/field/text.hpp>`. The result converts to
  /// `Result<Fp>`.
  template <std::same_as<Fp> Self = Fp>
  static Result<Self, FormulaError> parse(std::string_view text) {
    return detail::Parser<Self>::parse(text, {}, {});
  }

  /// Imports an integer for each lane. One that is not below p gives zero, and its lane is not
  /// `valid`. Nothing becomes public.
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

  /// Imports an integer for each lane, or gives `Error::not_canonical` if any is not below p. Only
  /// that verdict becomes public.
  static Result<Fp> from_bytes(const std::array<Bytes, lanes>& bytes) {
    return detail::if_all_canonical<Fp>(from_bytes_masked(bytes));
  }

  /// Each lane's canonical value.
  [[nodiscard]] std::array<Bytes, lanes> to_bytes() const {
    using namespace borrowing;
    const Fp plain = *this * raw_power_of_two<0>();
    std::array<Bytes, lanes> bytes;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      detail::words_to_bytes(bytes[lane], Backend::read(plain.limbs_, lane));
    }
    return bytes;
  }

  /// Lane `from` of `source`, which may have any layout, in every lane.
  template <class... Other>
  static Fp broadcast(const Fp<P, Other...>& source, detail::Count from = 0) {
    return gather(source, [&](std::size_t) { return from; });
  }

  /// Lane i is lane index(i) of `source`, which may have any layout. The indices are public, and
  /// must be below the source's lane count.
  template <class... Other, class Index>
  static Fp gather(const Fp<P, Other...>& source, Index index) {
    using Source = detail::BackendOf<Fp<P, Other...>>;
    const auto& limbs = detail::Access::limbs(source);
    Fp result;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::size_t from = detail::checked_lane(index(lane), Source::lanes);
      if constexpr (std::same_as<Source, Backend>) {
        Backend::copy_lane(result.limbs_, lane, limbs, from);
      } else {
        Backend::write(result.limbs_, lane, Source::read(limbs, from));
      }
    }
    if constexpr (Source::montgomery_bits != Backend::montgomery_bits) {
      result *= power_of_two<Backend::montgomery_bits - Source::montgomery_bits>();
    }
    return result;
  }

  /// Lane `index`'s canonical value.
  [[nodiscard]] Bytes lane(detail::Count index) const {
    return to_bytes()[detail::checked_lane(index, lanes)];
  }

  /// Lane `index` becomes lane `from` of `source`.
  void set_lane(detail::Count index, const Fp& source, detail::Count from = 0) {
    Backend::copy_lane(limbs_, detail::checked_lane(index, lanes), source.limbs_,
                       detail::checked_lane(from, lanes));
  }

 private:
  /// The element whose limbs hold residue(lane), without conversion to Montgomery form.
  template <class Lane>
  static constexpr Fp raw(Lane residue) {
    Fp result;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      Backend::write(result.limbs_, lane, residue(lane));
    return result;
  }

  /// The element whose limbs hold 2^Exponent modulo p, so that its value is 2^Exponent / R.
  template <int Exponent>
  static const Fp& raw_power_of_two() {
    static constexpr Fp value = [] {
      Fp result;
      Backend::write(result.limbs_, 0, detail::power_of_two_residue<P, Exponent>);
      for (std::size_t lane = 1; lane < lanes; ++lane) {
        Backend::copy_lane(result.limbs_, lane, result.limbs_, 0);
      }
      return result;
    }();
    return value;
  }

  /// The element whose value is residue(lane). A product by R^2 converts to Montgomery form.
  template <class Lane>
  static Fp from_residues(Lane residue) {
    Fp result = raw(residue);
    return result *= raw_power_of_two<2 * Backend::montgomery_bits>();
  }

  typename Backend::Element limbs_;
};

/// The field of P that is fastest for one computation at a time on this target.
template <class P>
using LowLatencyFp = Fp<P, detail::SingleLayout<P>>;

}  // namespace isosimd::inline ISOSIMD_TARGET
