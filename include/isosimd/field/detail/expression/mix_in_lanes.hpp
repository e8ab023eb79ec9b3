/// \file
/// Evaluates mixes of ways that lie in the lanes of a vector.
#pragma once

#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/expression/mix.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Where the ways lie in an element of the backend K. The element consists of `parts` elements of
/// the backend `Part`, which holds the limbs, and a way takes `span` neighbouring lanes in each.
template <class K>
struct WayLayout {
  using Part = K;
  static constexpr std::size_t parts = 1;
  static constexpr std::size_t span = [] {
    if constexpr (PackedBackend<K>) return K::lanes_per_way;
    return std::size_t{1};
  }();
  static auto& part(auto& element, std::size_t /*index*/) { return element; }
};

template <HasParts K>
struct WayLayout<K> {
  using Part = typename K::Part;
  static constexpr std::size_t parts = std::extent_v<decltype(K::Element::part)>;
  static constexpr std::size_t span = Part::lanes / K::lanes;
  static auto& part(auto& element, std::size_t index) { return element.part[index]; }
};

/// The ways of this expression are separate elements, not lanes: see packed/separate.hpp.
template <class E>
concept OfSeparateWays = HoldsSeparateWays<BackendOf<E>>;

/// The number of ways after which a mix repeats across the lanes. Lanes beyond a value's last way
/// hold copies of its ways, and a mix must keep it so.
template <class E>
inline constexpr std::size_t pattern_ways =
    std::min<std::size_t>(way_count<FieldOf<E>>(), most_ways);

/// The bound of a linear expression, if each way subtracts all of its negative terms at once.
template <Linear E>
inline constexpr Bound bound_in_one_pass = [] {
  using K = BackendOf<E>;
  Bound bound = K::limits.reduced;
  for (int way = 0; way < most_ways; ++way) {
    const auto [added, subtracted] = LinearityOf<E>::terms(way);
    const Bound negative = subtracted.weight == 0 ? subtracted : K::negated(subtracted);
    bound = covering(bound, K::limits.sum(added, negative));
  }
  return bound;
}();

template <class E>
concept MixedInOnePass = !OfSeparateWays<E> && Linear<E> && LinearityOf<E>::has_mix &&
                         MixesLimbs<typename WayLayout<BackendOf<E>>::Part> &&
                         std::has_single_bit(way_count<FieldOf<E>>()) &&
                         BackendOf<E>::limits.holds(bound_in_one_pass<E>);

/// Does all the shuffles and sums of a linear expression in one pass over the limbs.
/// Each `SignedMove` of a mix takes one shuffle and one addition for each limb.
template <class E>
class OnePass {
  using Layout = WayLayout<BackendOf<E>>;
  using K = typename Layout::Part;
  using V = typename K::Element::Vector;

 public:
  static constexpr Bound bound = bound_in_one_pass<E>;

  template <bool Carries = false>
  ISOSIMD_INLINE static void run(ElementOf<E>& result, const E& e) {
    static_assert(!Carries || CarriesLimbByLimb<K>);
    forget_loads();  // Otherwise g++ keeps an earlier pass's shuffled limbs on the stack.
    for (std::size_t part = 0; part < Layout::parts; ++part) {
      [[maybe_unused]] V carry = V::splat(0);
      const auto store = [&, limb = limbs(e, part)](int i) ISOSIMD_INLINE {
        V sum = limb(i);
        if constexpr (has_offset) sum = sum + offset<>[i];
        if constexpr (Carries) sum = K::extract_limb(sum, carry);
        Layout::part(result, part)[i] = sum;
      };
      if constexpr (K::Element::size <= 18) {
        // The optimiser unrolls this once. With `unrolled`, g++ would copy and optimise every limb
        // again at each level of the expression around it.
#pragma GCC unroll 18
        for (int i = 0; i < K::Element::size; ++i) store(i);
      } else {
        for_each_limb<K::Element::size>(store);
      }
    }
  }

 private:
  static constexpr int stride = K::lane_of(Layout::span, 0);

  static constexpr std::size_t way_of_lane(int lane) {
    return static_cast<std::size_t>(lane / stride) % pattern_ways<E>;
  }

  template <class M, int Index>
  static constexpr auto sources = tabulated<V::lanes>([](int lane) {
    const std::size_t way = way_of_lane(lane);
    const int source = M::Pattern::moves[Index].sources[way];
    return way_count<FieldOf<E>>() < M::period ? lane
                                               : lane + (source - static_cast<int>(way)) * stride;
  });

  template <class M, int Index, int Sign>
  static constexpr auto signs = tabulated<V::lanes>(
      [](int lane) { return Sign * M::Pattern::moves[Index].signs[way_of_lane(lane)]; });

  /// Unsigned limbs may wrap below zero while terms are subtracted. Adding `offset` makes them
  /// non-negative again: in each way it is a multiple of p that covers the subtracted terms.
  static constexpr bool has_offset = [] {
    for (int way = 0; way < most_ways; ++way) {
      if (Linearity<E>::terms(way).subtracted.weight > 0) return !HasSignedLimbs<K>;
    }
    return false;
  }();

  template <class Backend = K>
  static constexpr typename K::Element offset = [] {
    typename K::Element result{};
    unrolled<0, V::lanes>([&]<int Lane>() {
      constexpr Bound subtracted = Linearity<E>::terms(int{way_of_lane(Lane)}).subtracted;
      if constexpr (subtracted.weight > 0) {
        for (int i = 0; i < K::Element::size; ++i) {
          result[i].lane[Lane] = Backend::template offset<subtracted>[i].lane[Lane];
        }
      }
    });
    return result;
  }();

  /// Returns a function that maps i to limb i of the expression.
  template <Value T>
  ISOSIMD_INLINE static auto limbs(const T& value, std::size_t part) {
    if constexpr (Verifies<BackendOf<T>>)
      BackendOf<T>::template verify<bound_of<T>()>(Access::limbs(value));
    return [&x = Layout::part(Access::limbs(value), part)](int i)
               ISOSIMD_INLINE { return pinned(V(x[i])); };
  }

  template <class T, Form... Forms>
  ISOSIMD_INLINE static auto limbs(const Mix<T, Forms...>& e, std::size_t part) {
    using M = Mix<T, Forms...>;
    return [limb = limbs(e.operand, part)](int i) ISOSIMD_INLINE {
      const V x = limb(i);
      return with_moves<M, 1, 1>(with_signs<signs<M, 0, 1>>(permuted<sources<M, 0>>(x)), x);
    };
  }

  template <class L, class R, bool Subtracts>
  ISOSIMD_INLINE static auto limbs(const Sum<L, R, Subtracts>& e, std::size_t part) {
    return [left = limbs(e.left, part), add = adder<(Subtracts ? -1 : 1)>(e.right, part)](int i)
               ISOSIMD_INLINE { return add(left(i), i); };
  }

  template <class T>
  ISOSIMD_INLINE static auto limbs(const Negation<T>& e, std::size_t part) {
    return [add = adder<-1>(e.operand, part)](int i) ISOSIMD_INLINE { return add(V::splat(0), i); };
  }

  /// Returns a function that maps (sum, i) to sum + Sign * (limb i of e). A mix adds each of its
  /// moves directly to the sum.
  template <int Sign, class T>
  ISOSIMD_INLINE static auto adder(const T& e, std::size_t part) {
    if constexpr (requires { T::period; }) {
      return [limb = limbs(e.operand, part)](V sum, int i)
                 ISOSIMD_INLINE { return with_moves<T, 0, Sign>(sum, limb(i)); };
    } else {
      return [limb = limbs(e, part)](V sum, int i)
                 ISOSIMD_INLINE { return Sign > 0 ? sum + limb(i) : sum - limb(i); };
    }
  }

  template <class M, int First, int Sign>
  ISOSIMD_INLINE static V with_moves(V sum, V x) {
    unrolled<First, M::Pattern::move_count>([&]<int Index>() ISOSIMD_INLINE {
      sum = add_signed<signs<M, Index, Sign>>(sum, permuted<sources<M, Index>>(x));
    });
    return sum;
  }
};

template <class L, class R, bool Subtracts>
  requires MixedInOnePass<Sum<L, R, Subtracts>>
struct Evaluation<Sum<L, R, Subtracts>> : OnePass<Sum<L, R, Subtracts>> {};

template <class E>
  requires MixedInOnePass<Negation<E>>
struct Evaluation<Negation<E>> : OnePass<Negation<E>> {};

template <class E, Form... Forms>
  requires MixedInOnePass<Mix<E, Forms...>>
struct Evaluation<Mix<E, Forms...>> : OnePass<Mix<E, Forms...>> {};

/// A mix that does not fit one pass reduces its operand first. If it still does not fit, as with
/// 64-bit limbs, it copies lane by lane and reduces after each move.
template <class E, Form... Forms>
struct Evaluation<Mix<E, Forms...>> {
  using K = BackendOf<E>;
  using Reduced = Borrowed<FieldOf<E>, K::limits.reduced>;
  using OfReduced = Mix<Reduced, Forms...>;
  static constexpr Bound bound =
      MixedInOnePass<OfReduced> ? bound_in_one_pass<OfReduced> : K::limits.reduced;

  template <bool Carries = false>
  static void run(ElementOf<E>& result, const Mix<E, Forms...>& e) {
    ElementOf<E> operand;
    evaluate_reduced(operand, e.operand);
    if constexpr (MixedInOnePass<OfReduced>) {
      OnePass<OfReduced>::template run<Carries>(result, {{{}, operand}});
    } else {
      result = zero_element<K>;
      for (const SignedMove& next : OfReduced::Pattern::moves) add_move(result, operand, next);
    }
  }

 private:
  static void add_move(ElementOf<E>& sum, const ElementOf<E>& x, const SignedMove& next) {
    using Layout = WayLayout<K>;
    ElementOf<E> plus{};
    ElementOf<E> minus{};
    for (std::size_t lane = 0; lane < Layout::Part::lanes; ++lane) {
      const std::size_t way = lane / Layout::span % pattern_ways<E>;
      const std::size_t from = lane + (std::size_t(next.sources[way]) - way) * Layout::span;
      for (std::size_t part = 0; part < Layout::parts && next.signs[way] != 0; ++part) {
        Layout::Part::copy_lane(Layout::part(next.signs[way] > 0 ? plus : minus, part), lane,
                                Layout::part(x, part), from);
      }
    }
    evaluate_reduced(sum, Reduced{{}, sum} + Reduced{{}, plus} - Reduced{{}, minus});
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
