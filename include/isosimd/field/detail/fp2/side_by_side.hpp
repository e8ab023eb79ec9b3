/// \file
/// Fp2 over a `SideBySide` field. Independent products run at once in the host's lanes, and each
/// gets more lanes if there are few of them.
#pragma once

#include <isosimd/field/detail/fp2/grouped.hpp>
#include <isosimd/field/detail/fp2/split.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// How many of the host's `lanes` each of `count` simultaneous products gets: 1, 2 or 4. A square
/// has only two base products, so it gets at most 2.
constexpr std::size_t lanes_per_product(std::size_t lanes, std::size_t count, bool squares) {
  if (2 * count > lanes || lanes % 2 != 0) return 1;
  return 4 * count > lanes || lanes % 4 != 0 || squares ? 2 : 4;
}

/// `Host` is the field whose lanes F borrows.
template <class F, class Host>
class SideBySideComplexBackend : public SplitComplexBackend<F> {
  using K = BackendOf<F>;
  using Split = SplitComplexBackend<F>;

  /// The backend that computes in the host's lanes, with `Group` lanes for each element.
  template <std::size_t Group>
  using Grouping =
      std::conditional_t<Group == 1, SplitComplexBackend<Host>, GroupedComplexBackend<Host, Group>>;

 public:
  using typename Split::Element;
  using HostBackend = SplitComplexBackend<Host>;
  static constexpr std::size_t ways = F::ways;

  /// Element i of `hosted` becomes source(i), for i below Count. Any further elements repeat the
  /// last. The ways are unrolled here and below: g++ 12 vectorises a loop over the addresses, and
  /// its wide load then waits for the narrow stores that wrote them.
  template <std::size_t Group, std::size_t Count, class Source>
  static void to_host(typename Grouping<Group>::Element& hosted, Source source) {
    for (std::size_t part = 0; part < std::size(hosted.part); ++part) {
      std::array<const typename K::Element*, ways> column;
      unrolled<0, int{ways}>([&]<int I>() ISOSIMD_INLINE {
        constexpr std::size_t way = I;
        column[way] = &source(std::min(way / Group, Count - 1)).part[Group == 1 ? part : way % 2];
      });
      K::to_host(hosted.part[part], column);
    }
  }

  /// destination(i) becomes element i of `hosted`, for i below Count.
  template <std::size_t Group, std::size_t Count, class Destination>
  static void from_host(Destination destination, const typename Grouping<Group>::Element& hosted) {
    typename K::Element spare;
    for (std::size_t part = 0; part < std::size(hosted.part); ++part) {
      std::array<typename K::Element*, ways> column;
      unrolled<0, int{ways}>([&]<int I>() ISOSIMD_INLINE {
        constexpr std::size_t way = I;
        constexpr bool used = way / Group < Count && way % Group < 2;
        column[way] = used ? &destination(way / Group).part[Group == 1 ? part : way % 2] : &spare;
      });
      K::from_host(column, hosted.part[part]);
    }
  }

  /// Reduces both parts with one transposition to the host and back.
  template <Bound B>
  ISOSIMD_NOINLINE static void partial_reduce(Element& result, const Element& x) {
    constexpr std::size_t group = lanes_per_product(ways, 1, true);
    typename Grouping<group>::Element hosted;
    to_host<group, 1>(hosted, [&](std::size_t) -> const Element& { return x; });
    Grouping<group>::template partial_reduce<B>(hosted, hosted);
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
      Split::template sum_products<Shape>(result, factors);
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
