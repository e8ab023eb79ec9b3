/// \file
/// Fp2 over a `SideBySide` field: independent products borrow the lanes of the packing they fill.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <isosimd/field/fp.hpp>
#include <isosimd/field/fp2/packed.hpp>
#include <isosimd/field/fp2/split.hpp>
#include <isosimd/field/together.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The field whose lanes a `SideBySide` field borrows.
template <class F>
struct HostField;

template <class P, class Layout, class... Rest>
struct HostField<Fp<P, SideBySide<Layout>, Rest...>> {
  using type = Fp<P, Layout, Rest...>;
};

/// One product that is waiting for lanes.
template <class Element>
struct PendingProduct {
  Element* result;
  const Element* left;
  const Element* right;
};

/// How many of `lanes` lanes each product gets in the next round, when `count` are waiting.
constexpr std::size_t lanes_per_product(std::size_t lanes, std::size_t count, bool squares) {
  if (2 * count > lanes || lanes % 2 != 0) return 1;
  return 4 * count > lanes || lanes % 4 != 0 || squares ? 2 : 4;
}

template <class F>
class SideBySideComplexKernel : public SplitComplexKernel<F> {
  using K = KernelOf<F>;
  using Host = typename HostField<F>::type;

  template <std::size_t Group>
  using Packing =
      std::conditional_t<Group == 1, SplitComplexKernel<Host>, PackedComplexKernel<Host, Group>>;

 public:
  using typename SplitComplexKernel<F>::Element;
  static constexpr std::size_t ways = F::ways;

  /// Element i of `packed` becomes source(i), or source(Count - 1) beyond that.
  template <std::size_t Group, std::size_t Count, class Source>
  static void pack(typename Packing<Group>::Element& packed, Source source) {
    for (std::size_t part = 0; part < std::size(packed.part); ++part) {
      std::array<const typename K::Element*, ways> column;
      for (std::size_t way = 0; way < ways; ++way) {
        column[way] = &source(std::min(way / Group, Count - 1)).part[Group == 1 ? part : way % 2];
      }
      K::pack(packed.part[part], column);
    }
  }

  /// destination(i) becomes element i of `packed`, for i below Count.
  template <std::size_t Group, std::size_t Count, class Destination>
  static void unpack(Destination destination, const typename Packing<Group>::Element& packed) {
    typename K::Element spare;
    for (std::size_t part = 0; part < std::size(packed.part); ++part) {
      std::array<typename K::Element*, ways> column;
      for (std::size_t way = 0; way < ways; ++way) {
        const bool used = way / Group < Count && way % Group < 2;
        column[way] = used ? &destination(way / Group).part[Group == 1 ? part : way % 2] : &spare;
      }
      K::unpack(column, packed.part[part]);
    }
  }

  /// Both parts in one trip to the host.
  template <Bound B>
  ISOSIMD_NOINLINE static void shrink(Element& result, const Element& x) {
    constexpr std::size_t group = lanes_per_product(ways, 1, true);
    typename Packing<group>::Element packed;
    pack<group, 1>(packed, [&](std::size_t) -> const Element& { return x; });
    Packing<group>::template shrink<B>(packed, packed);
    unpack<group, 1>([&](std::size_t) -> Element& { return result; }, packed);
  }

  /// Runs `Count` products of one shape. A result may be a factor of its own or an earlier one.
  template <Factors<1> Shape, std::size_t Count>
  ISOSIMD_NOINLINE static void run(const PendingProduct<Element>* products) {
    constexpr std::size_t group = lanes_per_product(ways, Count, Shape.squares[0]);
    constexpr std::size_t now = std::min(Count, ways / group);
    typename Packing<group>::Element x;
    typename Packing<group>::Element y;
    pack<group, now>(x, [&](std::size_t i) -> const Element& { return *products[i].left; });
    if constexpr (!Shape.squares[0]) {
      pack<group, now>(y, [&](std::size_t i) -> const Element& { return *products[i].right; });
    }
    Packing<group>::template sum_products<Shape>(x, {&x, Shape.squares[0] ? &x : &y});
    unpack<group, now>([&](std::size_t i) -> Element& { return *products[i].result; }, x);
    if constexpr (now < Count) run<Shape, Count - now>(products + now);
  }

  template <Factors Shape>
  static void sum_products(Element& result,
                           const std::array<const Element*, 2 * Shape.terms>& factors) {
    if constexpr (Shape.terms == 1) {
      const PendingProduct<Element> product{&result, factors[0], factors[1]};
      run<Shape, 1>(&product);
    } else {
      SplitComplexKernel<F>::template sum_products<Shape>(result, factors);
    }
  }
};

template <class E>
concept SingleProduct = SumOfProducts<E> && Terms<E>::template shape<false>().terms == 1;

/// A field whose kernel takes the products of one `together` as a list.
template <class F>
concept QueuesProducts = requires { KernelOf<F>::template run<Factors<1>{}, 1>(nullptr); };

template <QueuesProducts F>
struct JointEvaluation<F> {
  template <class... E>
  static std::array<F, sizeof...(E)> of(const E&... expressions) {
    constexpr std::size_t count = sizeof...(E);
    std::array<F, count> results{(static_cast<void>(expressions), F(Unset{}))...};
    std::size_t i = 0;
    if constexpr ((SingleProduct<E> && ...)) {
      ElementOf<F> computed[count][2];
      PendingProduct<ElementOf<F>> products[count];
      ((products[i] = pending(results[i], expressions, computed[i]), ++i), ...);
      KernelOf<F>::template run<common_shape<E...>(), count>(products);
    } else {
      (evaluate_reduced(Access::limbs(results[i++]), expressions), ...);
    }
    return results;
  }

 private:
  template <class E>
  static PendingProduct<ElementOf<F>> pending(F& result, const E& product, ElementOf<F>* scratch) {
    const ElementOf<F>* factors[2];
    Terms<E>::template gather<false>(product, factors, scratch);
    return {&Access::limbs(result), factors[0], factors[1]};
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
