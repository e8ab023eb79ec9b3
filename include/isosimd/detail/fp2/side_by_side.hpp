/// \file
/// Fp2 over a `SideBySide` field: independent products borrow the lanes of the grouping they fill.
#pragma once

#include <isosimd/detail/fp2/grouped.hpp>
#include <isosimd/detail/fp2/split.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// How many of `lanes` lanes each product gets in the next wave, when `count` are waiting.
constexpr std::size_t lanes_per_product(std::size_t lanes, std::size_t count, bool squares) {
  if (2 * count > lanes || lanes % 2 != 0) return 1;
  return 4 * count > lanes || lanes % 4 != 0 || squares ? 2 : 4;
}

/// `Host` is the field whose lanes F borrows.
template <class F, class Host>
class SideBySideComplexKernel : public SplitComplexKernel<F> {
  using K = KernelOf<F>;

  template <std::size_t Group>
  using Grouping =
      std::conditional_t<Group == 1, SplitComplexKernel<Host>, GroupedComplexKernel<Host, Group>>;

 public:
  using typename SplitComplexKernel<F>::Element;
  static constexpr std::size_t ways = F::ways;

  /// Element i of `hosted` becomes source(i), or source(Count - 1) beyond that.
  template <std::size_t Group, std::size_t Count, class Source>
  static void to_host(typename Grouping<Group>::Element& hosted, Source source) {
    for (std::size_t part = 0; part < std::size(hosted.part); ++part) {
      std::array<const typename K::Element*, ways> column;
      for (std::size_t way = 0; way < ways; ++way) {
        column[way] = &source(std::min(way / Group, Count - 1)).part[Group == 1 ? part : way % 2];
      }
      K::to_host(hosted.part[part], column);
    }
  }

  /// destination(i) becomes element i of `hosted`, for i below Count.
  template <std::size_t Group, std::size_t Count, class Destination>
  static void from_host(Destination destination, const typename Grouping<Group>::Element& hosted) {
    typename K::Element spare;
    for (std::size_t part = 0; part < std::size(hosted.part); ++part) {
      std::array<typename K::Element*, ways> column;
      for (std::size_t way = 0; way < ways; ++way) {
        const bool used = way / Group < Count && way % Group < 2;
        column[way] = used ? &destination(way / Group).part[Group == 1 ? part : way % 2] : &spare;
      }
      K::from_host(column, hosted.part[part]);
    }
  }

  /// Both parts in one trip to the host.
  template <Bound B>
  ISOSIMD_NOINLINE static void shrink(Element& result, const Element& x) {
    constexpr std::size_t group = lanes_per_product(ways, 1, true);
    typename Grouping<group>::Element hosted;
    to_host<group, 1>(hosted, [&](std::size_t) -> const Element& { return x; });
    Grouping<group>::template shrink<B>(hosted, hosted);
    from_host<group, 1>([&](std::size_t) -> Element& { return result; }, hosted);
  }

  template <std::size_t Terms>
  static constexpr bool runs(const Factors<Terms>& /*shape*/) {
    return Terms == 1;
  }

  template <Factors<1> Shape, std::size_t Count>
  ISOSIMD_NOINLINE static void run(const PendingSum<Element, 1>* products) {
    constexpr std::size_t group = lanes_per_product(ways, Count, Shape.squares[0]);
    static_assert(group * Count <= ways);
    typename Grouping<group>::Element x;
    typename Grouping<group>::Element y;
    to_host<group, Count>(x,
                          [&](std::size_t i) -> const Element& { return *products[i].factors[0]; });
    if constexpr (!Shape.squares[0]) {
      to_host<group, Count>(
          y, [&](std::size_t i) -> const Element& { return *products[i].factors[1]; });
    }
    Grouping<group>::template sum_products<Shape>(x, {&x, Shape.squares[0] ? &x : &y});
    from_host<group, Count>([&](std::size_t i) -> Element& { return *products[i].result; }, x);
  }

  template <Factors Shape>
  static void sum_products(Element& result,
                           const std::array<const Element*, 2 * Shape.terms>& factors) {
    if constexpr (Shape.terms == 1) {
      const PendingSum<Element, 1> product{&result, {factors[0], factors[1]}};
      run<Shape, 1>(&product);
    } else {
      SplitComplexKernel<F>::template sum_products<Shape>(result, factors);
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
