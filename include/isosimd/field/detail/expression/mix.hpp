/// \file
/// The node `Mix`: a permutation of ways together with a mixed addition and subtraction (Cheng,
/// Fotiadis, Großschädl and Ryan, section 5). Its forms are template arguments, so they are public.
#pragma once

#include <isosimd/field/detail/expression/evaluate.hpp>
#include <isosimd/simd/detail/simd.hpp>
#include <isosimd/simd/form.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

inline constexpr int most_ways = 8;

/// The number of ways: the size of a `Packed` value, or the lanes of any other field.
template <class F>
constexpr std::size_t way_count() {
  if constexpr (requires { F::size; }) {
    return F::size;
  } else {
    return F::lanes;
  }
}

/// One shuffle and one signed addition: way i gains `signs[i]` times way `sources[i]`, where a sign
/// is -1, 0 or 1. A mix is a sum of such moves.
struct SignedMove {
  int sources[most_ways];
  int signs[most_ways];
};

/// Splits forms into signed moves. This is the slowest part of compiling a mix, so it is done once
/// for each list of forms.
template <Form... Forms>
class MixPattern {
  static constexpr int period = sizeof...(Forms);

  /// No form has more than one term, so one move does it all.
  static constexpr bool has_no_sums = [] {
    for (const Form form : {Forms...}) {
      int terms = 0;
      for (int i = 0; i < most_ways; ++i) terms += std::max(form.of(i), -form.of(i));
      if (terms > 1) return false;
    }
    return true;
  }();

  /// Removes one term from each form, and returns those terms as a move. Terms that stay in their
  /// way go first, and then those from the nearest ways, whose shuffles are the cheapest.
  static constexpr SignedMove take_move(Form* forms) {
    bool in_place = false;
    for (int i = 0; i < period; ++i) in_place = in_place || forms[i].of(i) != 0;
    in_place = in_place && !has_no_sums;
    SignedMove next{};
    for (int i = most_ways; i-- > 0;) {
      Form& form = forms[i % period];
      int distance = 0;
      while (!in_place && distance + 1 < period && form.of((i ^ distance) % period) == 0)
        ++distance;
      next.sources[i] = has_no_sums && form.digits == 0 ? i : i ^ distance;
      const int source = next.sources[i] % period;
      next.signs[i] = std::clamp(form.of(source), -1, 1);
      if (i < period) form.digits -= next.signs[i] * Form::way(source).digits;
    }
    return next;
  }

 public:
  static constexpr int move_count = [] {
    Form forms[]{Forms...};
    for (int count = 0;; ++count) {
      bool adds = false;
      for (const int sign : take_move(forms).signs) adds = adds || sign != 0;
      if (!adds) return count;
    }
  }();

  /// Forms that are all zero have one entry, which adds nothing.
  static constexpr auto moves = [] {
    Form forms[]{Forms...};
    std::array<SignedMove, std::size_t{std::max(move_count, 1)}> all{};
    for (SignedMove& next : all) next = take_move(forms);
    return all;
  }();
};

/// In each group of `period` ways, way i becomes form i of that group. The operand is `Linear`.
template <class Inner, Form... Forms>
struct [[nodiscard]] Mix {
  using Field = FieldOf<Inner>;
  using Pattern = MixPattern<Forms...>;
  static constexpr bool is_value = false;
  static constexpr int period = sizeof...(Forms);
  Inner operand;

  static_assert(std::has_single_bit(unsigned{period}) && period <= most_ways,
                "mix takes one, two, four or eight forms");
  static_assert(
      [] {
        for (int i = 0; const Form form : {Forms...}) {
          for (int j = 0; j < most_ways; ++j) {
            const bool is_whole = way_count<Field>() % period == 0;
            if (form.of(j) != 0 && j != i && (j >= period || !is_whole)) return false;
          }
          ++i;
        }
        return true;
      }(),
      "a form names a way outside its group: give mix as many forms as the group has ways, which "
      "must divide the ways of the value");
};

template <class Inner, Form... Forms>
inline constexpr bool is_sum<Mix<Inner, Forms...>> = true;

/// The total bounds of the terms that one way of a linear expression adds, and of those it
/// subtracts.
struct SignedTerms {
  Bound added{};
  Bound subtracted{};

  [[nodiscard]] constexpr SignedTerms with(int sign, const SignedTerms& other) const {
    const auto sum = [](Bound x, Bound y) {
      return Bound{x.weight + y.weight, x.magnitude + y.magnitude};
    };
    if (sign == 0) return *this;
    return {sum(added, sign > 0 ? other.added : other.subtracted),
            sum(subtracted, sign > 0 ? other.subtracted : other.added)};
  }
};

/// Describes an expression made only of values, sums and mixes. `terms(way)` gives the
/// `SignedTerms` of a way, and `has_mix` says whether the expression contains a mix.
template <class E>
struct Linearity {};

template <class E>
using LinearityOf = Linearity<std::remove_cvref_t<E>>;

template <class E>
concept Linear = requires { LinearityOf<E>::has_mix; };

template <Value E>
struct Linearity<E> {
  static constexpr bool has_mix = false;
  static constexpr SignedTerms terms(int /*way*/) { return {.added = bound_of<E>()}; }
};

template <Linear L, Linear R, bool Subtracts>
struct Linearity<Sum<L, R, Subtracts>> {
  static constexpr bool has_mix = LinearityOf<L>::has_mix || LinearityOf<R>::has_mix;
  static constexpr SignedTerms terms(int way) {
    return LinearityOf<L>::terms(way).with(Subtracts ? -1 : 1, LinearityOf<R>::terms(way));
  }
};

template <Linear E>
struct Linearity<Negation<E>> {
  static constexpr bool has_mix = LinearityOf<E>::has_mix;
  static constexpr SignedTerms terms(int way) {
    return SignedTerms{}.with(-1, LinearityOf<E>::terms(way));
  }
};

template <class E, Form... Forms>
struct Linearity<Mix<E, Forms...>> {
  static constexpr bool has_mix = true;
  static constexpr auto terms_of_ways = tabulated<most_ways>([](int way) {
    SignedTerms sum;
    for (const SignedMove& next : MixPattern<Forms...>::moves) {
      sum = sum.with(next.signs[way], LinearityOf<E>::terms(next.sources[way]));
    }
    return sum;
  });
  static constexpr SignedTerms terms(int way) {
    return terms_of_ways[static_cast<std::size_t>(way)];
  }
};

/// The node for a mix of `Kept`. A mix reads its operand several times, so an operand that is not
/// linear is computed first, and stored as a value.
template <class Kept, Form... Forms>
using MixOf = Mix<std::conditional_t<Linear<Kept>, Kept, FieldOf<Kept>>, Forms...>;

namespace borrowing {

template <Form... Forms, Usable E>
  requires true
MixOf<Held<E>, Forms...> mix(E&& operand) {
  return {static_cast<E&&>(operand)};
}

}  // namespace borrowing

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
