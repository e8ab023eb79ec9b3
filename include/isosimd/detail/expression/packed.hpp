/// \file
/// Values that stay in a host's lanes from one product to the next (Cheng, Fotiadis, Großschädl and
/// Ryan, section 5). Neighbouring lanes are the two halves of a pair, such as a point's x and z.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>
#include <isosimd/detail/expression/unreduced.hpp>
#include <isosimd/detail/kernel/limbs/shuffle.hpp>

#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Stands for a field in formulas over the halves of pairs in G.
template <class G>
struct Halves {
  using Field = Halves;
  using Pairs = G;
  using Kernel = KernelOf<G>;
};

template <class E>
concept OfHalves = requires { typename FieldOf<E>::Pairs; };

/// The even lanes of a value of G, or the odd ones.
template <class G, int Side, Bound B, class Limbs = const ElementOf<G>>
struct Half : Operand {
  using Field = Halves<G>;
  static constexpr int side = Side;
  static constexpr Bound bound = B;
  Limbs& limbs_;
};

/// A named sum of halves. Each use computes it again, which costs less than storing it.
template <class E>
struct Deferred : Operand {
  using Field = FieldOf<E>;
  static constexpr Bound bound = bound_of<E>();
  E sum;
};

/// A value of G as `count` values of its prime field.
template <class G>
struct PrimeParts {
  using Kernel = KernelOf<G>;
  static constexpr std::size_t count = 1;
  static auto& of(auto& limbs, std::size_t /*part*/) { return limbs; }
};

template <HasBase G>
struct PrimeParts<G> {
  using Kernel = KernelOf<typename G::Base>;
  static constexpr std::size_t count = 2;
  static auto& of(auto& limbs, std::size_t part) { return limbs.part[part]; }
};

/// Makes one factor for a product in G: a sum of halves in the even lanes, and another in the odd
/// ones. It is the papers' permutation with a mixed addition and subtraction.
template <class G>
class PackedFactor {
  using Parts = PrimeParts<G>;
  using K = typename Parts::Kernel;
  using V = typename K::Element::Vector;

 public:
  /// The result may refer to `scratch`, or to the operands.
  template <class Even, class Odd>
  static auto of(const Even& even, const Odd& odd, ElementOf<G>& scratch) {
    constexpr Bound bound = covering(bound_of<Even>(), bound_of<Odd>());
    constexpr bool one_pass = is_limbwise<Even>() && is_limbwise<Odd>();
    constexpr bool carries = one_pass && CarriesFactors<K> && bound.weight > 1;
    using Factor = Borrowed<G, Bound{carries ? 1 : bound.weight, bound.magnitude}>;
    if constexpr (!carries && requires { requires Even::side == 0 && Odd::side == 1; }) {
      if (&even.limbs_ == &odd.limbs_) return Factor{{}, even.limbs_};
    }
    if constexpr (one_pass) {
      in_one_pass<carries>(scratch, even, odd);
    } else {
      const auto even_lanes = whole(even);
      const auto odd_lanes = whole(odd);
      move<0, 3>(scratch, Access::limbs(even_lanes), Access::limbs(odd_lanes));
    }
    return Factor{{}, scratch};
  }

 private:
  static constexpr bool subtracts_limbwise =
      SubtractsByOffset<K> || std::is_floating_point_v<typename V::Lane>;

  /// Whether each limb of a sum depends on that limb of its terms alone.
  template <class E, class T = std::remove_cvref_t<E>>
  static constexpr bool is_limbwise() {
    if constexpr (requires { T::side; }) {
      return true;
    } else if constexpr (Value<T>) {
      return is_limbwise<decltype(T::sum)>();
    } else if constexpr (requires(T sum) { sum.left; }) {
      return subtracts_limbwise && !Evaluation<T>::shrinks_left && !Evaluation<T>::shrinks_right &&
             is_limbwise<decltype(T::left)>() && is_limbwise<decltype(T::right)>();
    } else {
      return subtracts_limbwise && !Evaluation<T>::shrinks && is_limbwise<decltype(T::operand)>();
    }
  }

  template <bool Carries, class Even, class Odd>
  ISOSIMD_NOINLINE static void in_one_pass(ElementOf<G>& result, const Even& even, const Odd& odd) {
    for (std::size_t part = 0; part < Parts::count; ++part) {
      const auto even_limb = limbs<0>(even, part);
      const auto odd_limb = limbs<1>(odd, part);
      [[maybe_unused]] V carry = V::splat(0);
      for_each_limb<K::Element::size>([&](int i) ISOSIMD_INLINE {
        V limb = shuffled<K, 0, 3>(even_limb(i), odd_limb(i));
        if constexpr (Carries) limb = K::extract_limb(limb, carry);
        Parts::of(result, part)[i] = limb;
      });
    }
  }

  /// A function from i to limb i of a sum. Only the lanes on the side `To` mean anything.
  template <int To, int Side, Bound B, class Limbs>
  ISOSIMD_INLINE static auto limbs(const Half<G, Side, B, Limbs>& half, std::size_t part) {
    return [&x = Parts::of(half.limbs_, part)](int i) ISOSIMD_INLINE {
      const V limb = x[i];
      return Side == To ? limb : shuffled<K, 1, 0>(limb, limb);
    };
  }

  template <int To, class E>
  ISOSIMD_INLINE static auto limbs(const Deferred<E>& e, std::size_t part) {
    return limbs<To>(e.sum, part);
  }

  template <int To, class L, class R, bool Subtracts>
  ISOSIMD_INLINE static auto limbs(const Sum<L, R, Subtracts>& e, std::size_t part) {
    const auto left = limbs<To>(e.left, part);
    const auto right = limbs<To>(e.right, part);
    return [left, right](int i) ISOSIMD_INLINE {
      if constexpr (Subtracts) {
        return difference<bound_of<R>()>(left(i), right(i), i);
      } else {
        return left(i) + right(i);
      }
    };
  }

  template <int To, class E>
  ISOSIMD_INLINE static auto limbs(const Negation<E>& e, std::size_t part) {
    const auto limb = limbs<To>(e.operand, part);
    return [limb](int i)
               ISOSIMD_INLINE { return difference<bound_of<E>()>(V::splat(0), limb(i), i); };
  }

  template <Bound B>
  ISOSIMD_INLINE static V difference(V x, V y, [[maybe_unused]] int i) {
    if constexpr (SubtractsByOffset<K>) x = x + K::template offset<B>[i];
    return x - y;
  }

  /// A sum in the lanes of both sides, step by step, for one that carries or shrinks.
  template <int Side, Bound B, class Limbs>
  static auto whole(const Half<G, Side, B, Limbs>& half) {
    Unreduced<G, B> both(Unset{});
    move<Side, Side>(Access::limbs(both), half.limbs_, half.limbs_);
    return both;
  }

  template <class E>
  static auto whole(const Deferred<E>& e) {
    return whole(e.sum);
  }

  template <class E>
  static auto whole(const Negation<E>& e) {
    return unreduced(-whole(e.operand));
  }

  template <class L, class R, bool Subtracts>
  static auto whole(const Sum<L, R, Subtracts>& e) {
    const auto left = whole(e.left);
    const auto right = whole(e.right);
    return unreduced(Sum<decltype(left)&, decltype(right)&, Subtracts>{left, right});
  }

  template <int... From>
  static void move(ElementOf<G>& result, const ElementOf<G>& x, const ElementOf<G>& y) {
    for (std::size_t part = 0; part < Parts::count; ++part) {
      shuffle_groups<K, From...>(Parts::of(result, part), Parts::of(x, part), Parts::of(y, part));
    }
  }
};

/// A product's factors. Those of a square are the same.
template <int Which, class E>
const auto& factor_of(const E& e) {
  if constexpr (requires { e.operand; }) {
    return e.operand;
  } else if constexpr (Which == 0) {
    return e.left;
  } else {
    return e.right;
  }
}

/// The even lanes of `result` become one product of sums of halves, and the odd ones another.
template <class Even, class Odd>
void evaluate_packed(ElementOf<Even>& result, const Even& even, const Odd& odd) {
  using Factor = PackedFactor<typename FieldOf<Even>::Pairs>;
  ElementOf<Even> left_scratch;
  const auto left = Factor::of(factor_of<0>(even), factor_of<0>(odd), left_scratch);
  if constexpr (requires { even.operand, odd.operand; }) {
    evaluate_reduced(result, Square<decltype(left)&>{left});
  } else {
    ElementOf<Even> right_scratch;
    evaluate_reduced(result,
                     left * Factor::of(factor_of<1>(even), factor_of<1>(odd), right_scratch));
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
