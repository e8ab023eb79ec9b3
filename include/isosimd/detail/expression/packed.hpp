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
template <class G, int Side>
struct Half : Operand {
  using Field = Halves<G>;
  static constexpr int side = Side;
  static constexpr Bound bound = KernelOf<G>::limits.reduced;
  ElementOf<G>& limbs_;
};

/// A named sum of halves. Each use computes it again, which costs less than storing it.
template <class E>
struct Deferred : Operand {
  using Field = FieldOf<E>;
  static constexpr Bound bound = bound_of<E>();
  E sum;
};

/// G's kernel as so many elements of a prime field's.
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
    if constexpr (std::is_same_v<Even, Half<G, 0>> && std::is_same_v<Odd, Half<G, 1>>) {
      if (&even.limbs_ == &odd.limbs_) return Borrowed<G, Even::bound>{{}, even.limbs_};
    }
    constexpr Bound bound = covering(bound_of<Even>(), bound_of<Odd>());
    if constexpr (is_limbwise<Even>() && is_limbwise<Odd>()) {
      constexpr bool carries = CarriesFactors<K> && bound.weight > 1;
      in_one_pass<carries>(scratch, even, odd);
      return Borrowed<G, Bound{carries ? 1 : bound.weight, bound.magnitude}>{{}, scratch};
    } else {
      shuffle<0, 3>(scratch, Access::limbs(whole(even)), Access::limbs(whole(odd)));
      return Borrowed<G, bound>{{}, scratch};
    }
  }

 private:
  /// Whether each limb of a sum depends on that limb of its terms alone.
  template <class E, class T = std::remove_cvref_t<E>>
  static constexpr bool is_limbwise() {
    if constexpr (requires { T::side; }) {
      return true;
    } else if constexpr (Value<T>) {
      return is_limbwise<decltype(T::sum)>();
    } else {
      return (SubtractsByOffset<K> || std::is_floating_point_v<typename V::Lane>) &&
             !Evaluation<T>::shrinks_left && !Evaluation<T>::shrinks_right &&
             is_limbwise<decltype(T::left)>() && is_limbwise<decltype(T::right)>();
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
  template <int To, int Side>
  ISOSIMD_INLINE static auto limbs(const Half<G, Side>& half, std::size_t part) {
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
    return [left = limbs<To>(e.left, part), right = limbs<To>(e.right, part)](int i)
               ISOSIMD_INLINE {
                 if constexpr (!Subtracts) {
                   return left(i) + right(i);
                 } else if constexpr (SubtractsByOffset<K>) {
                   return left(i) + K::template offset<bound_of<R>()>[i] - right(i);
                 } else {
                   return left(i) - right(i);
                 }
               };
  }

  /// A sum in the lanes of both sides, step by step, for one that carries or shrinks.
  template <int Side>
  static G whole(const Half<G, Side>& half) {
    G moved(Unset{});
    shuffle<Side, Side>(Access::limbs(moved), half.limbs_, half.limbs_);
    return moved;
  }

  template <class E>
  static auto whole(const Deferred<E>& e) {
    return whole(e.sum);
  }

  template <class L, class R, bool Subtracts>
  static auto whole(const Sum<L, R, Subtracts>& e) {
    const auto left = whole(e.left);
    const auto right = whole(e.right);
    return unreduced(Sum<decltype(left)&, decltype(right)&, Subtracts>{left, right});
  }

  template <int... From>
  static void shuffle(ElementOf<G>& result, const ElementOf<G>& x, const ElementOf<G>& y) {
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
