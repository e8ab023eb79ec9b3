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
  using Split = SplitComplexKernel<F>;

  template <std::size_t Group>
  using Grouping =
      std::conditional_t<Group == 1, SplitComplexKernel<Host>, GroupedComplexKernel<Host, Group>>;

 public:
  using typename Split::Element;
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
    if constexpr (group == 2 && runs_as_parts<Shape>()) {
      [&]<std::size_t... I>(std::index_sequence<I...>) {
        typename K::Element* const results[]{&products[I / 2].result->part[I % 2]...};
        evaluate_in_order<K>(results, part<I % 2, Shape>(products[I / 2])...);
      }(std::make_index_sequence<2 * Count>{});
    } else {
      run_in_groups<Shape, Count, group>(products);
    }
  }

  template <Factors Shape>
  static void sum_products(Element& result,
                           const std::array<const Element*, 2 * Shape.terms>& factors) {
    if constexpr (Shape.terms == 1) {
      const PendingSum<Element, 1> product{&result, {factors[0], factors[1]}};
      run<Shape, 1>(&product);
    } else {
      Split::template sum_products<Shape>(result, factors);
    }
  }

 private:
  template <std::size_t Part, Factors<1> Shape>
  static auto part(const PendingSum<Element, 1>& product) {
    if constexpr (Shape.squares[0]) {
      return Split::template square_part<Part, Shape.bounds[0]>(*product.factors[0]);
    } else {
      return Split::template product_part<Part, Shape>(product.factors, std::index_sequence<0>{});
    }
  }

  /// With a lane for each part, the transposition also does a group's shuffles. But a group shrinks
  /// an operand once, where the parts would each shrink their copy of it.
  template <Factors<1> Shape>
  static constexpr bool runs_as_parts() {
    constexpr auto plan =
        common_shape<decltype(part<0, Shape>({})), decltype(part<1, Shape>({}))>().plan(K::limits);
    return plan.feasible && std::ranges::find(plan.fits, Fit::shrunk) == plan.fits.end();
  }

  template <Factors<1> Shape, std::size_t Count, std::size_t Group>
  static void run_in_groups(const PendingSum<Element, 1>* products) {
    typename Grouping<Group>::Element x;
    typename Grouping<Group>::Element y;
    to_host<Group, Count>(x,
                          [&](std::size_t i) -> const Element& { return *products[i].factors[0]; });
    if constexpr (!Shape.squares[0]) {
      to_host<Group, Count>(
          y, [&](std::size_t i) -> const Element& { return *products[i].factors[1]; });
    }
    Grouping<Group>::template sum_products<Shape>(x, {&x, Shape.squares[0] ? &x : &y});
    from_host<Group, Count>([&](std::size_t i) -> Element& { return *products[i].result; }, x);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
