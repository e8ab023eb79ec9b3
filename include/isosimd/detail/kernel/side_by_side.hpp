/// \file
/// The kernel of `SideBySide<Layout>`: one element, whose products borrow another kernel's lanes.
#pragma once

#include <isosimd/detail/kernel/contract/contract.hpp>
#include <isosimd/detail/kernel/limbs/storage.hpp>
#include <isosimd/detail/simd/simd.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An element's limbs lie along a few vectors, so a sum costs a few instructions. Products
/// transpose up to `ways` elements into the lanes of the kernel `Host`, and back.
template <class Host>
class SideBySideKernel {
  using Hosted = typename Host::Element;
  using Lane = typename Hosted::Vector::Lane;
  static constexpr int group = static_cast<int>(Host::lanes_per_element);
  using Row = typename Hosted::Vector;
  static constexpr int row_lanes = Row::lanes;
  static constexpr int side = row_lanes / group;  ///< of the squares that are transposed
  static constexpr int limb_count = Hosted::size * group;
  static constexpr int rows = (Hosted::size + side - 1) / side;

 public:
  using HostKernel = Host;
  using Prime = typename Host::Prime;
  using Element = Limbs<Row, rows>;
  using Wide = typename Host::Wide;
  using Environment = typename Host::Environment;
  static constexpr std::size_t lanes = 1;
  static constexpr std::size_t ways = Host::lanes;
  static constexpr int width = Host::width;
  static constexpr int montgomery_bits = Host::montgomery_bits;
  static constexpr Limits limits = Host::limits;

  /// Way i of `hosted` becomes *elements[i].
  ISOSIMD_INLINE static void to_host(Hosted& hosted,
                                     const std::array<const Element*, ways>& elements) {
    pack(hosted, [&](std::size_t way) ISOSIMD_INLINE { return elements[way]; });
  }

  /// *elements[i] becomes way i of `hosted`.
  ISOSIMD_INLINE static void from_host(const std::array<Element*, ways>& elements,
                                       const Hosted& hosted) {
    unpack(hosted, [&](std::size_t way) ISOSIMD_INLINE { return elements[way]; });
  }

  template <std::size_t Terms>
  static constexpr bool runs(const Factors<Terms>& shape) {
    return shape.plan(limits).feasible;
  }

  template <Factors Shape, std::size_t Count>
  static void run(const PendingSum<Element, Shape.terms>* sums) {
    run_on_host<Shape>(sums, Count - 1);
  }

  /// As `run`, for `count` sums of reduced factors whose lengths are known only at run time.
  template <class Result, class Length, class Left, class Right>
  static void run_sums(std::size_t count, Result result, Length length, Left left, Right right) {
    std::size_t lengths[ways];
    std::size_t longest = 0;
    std::array<Element*, ways> results;
    for (std::size_t way = 0; way < ways; ++way) {
      results[way] = &result(std::min(way, count - 1));
      lengths[way] = length(std::min(way, count - 1));
      longest = std::max(longest, lengths[way]);
    }
    const auto hosted = [&](Hosted& destination, auto& factor) {
      return [&](std::size_t k) -> const Hosted& {
        pack(destination, [&](std::size_t way) -> const Element* {
          return k < lengths[way] ? &factor(std::min(way, count - 1), k)
                                  : &zero_element<SideBySideKernel>;
        });
        return destination;
      };
    };
    Hosted x;
    Hosted y;
    sum_reduced_products<Host>(x, longest, hosted(x, left), hosted(y, right));
    from_host(results, x);
  }

  template <Bound B>
    requires Verifies<Host>
  static void verify(const Element& x) {
    Host::template verify<B>(alone(x));
  }

  static constexpr Bound negated(Bound x) { return Host::negated(x); }

  static void add(Element& result, const Element& x, const Element& y) {
    if constexpr (limits.reduces_sums) {
      on_host<&Host::add>(result, x, y);
    } else {
      for_each_limb<rows>([&](int i) ISOSIMD_INLINE { result[i] = x[i] + y[i]; });
    }
  }

  template <Bound B>
  static void subtract(Element& result, const Element& x, const Element& y) {
    if constexpr (SubtractsByOffset<Host>) {
      static constexpr Element offset = extracted(Host::template offset<B>, 0);
      for_each_limb<rows>([&](int i) ISOSIMD_INLINE { result[i] = x[i] + offset[i] - y[i]; });
    } else if constexpr (std::is_floating_point_v<Lane>) {
      for_each_limb<rows>([&](int i) ISOSIMD_INLINE { result[i] = x[i] - y[i]; });
    } else {
      on_host<&Host::template subtract<B>>(result, x, y);
    }
  }

  // These serve one operation alone.
  static void carry(Element& result, const Element& x) { on_host<&Host::carry>(result, x); }

  template <Bound B>
  static void shrink(Element& result, const Element& x) {
    on_host<&Host::template shrink<B>>(result, x);
  }

  static void multiply(Element& result, const Element& x, const Element& y) {
    on_host<&Host::multiply>(result, x, y);
  }

  static void square(Element& result, const Element& x) { on_host<&Host::square>(result, x); }

  static void product(Wide& wide, const Element& x, const Element& y) {
    Host::product(wide, alone(x), alone(y));
  }

  static void add_product(Wide& wide, const Element& x, const Element& y) {
    Host::add_product(wide, alone(x), alone(y));
  }

  static void reduce(Element& result, Wide& wide) {
    Hosted hosted;
    Host::reduce(hosted, wide);
    first_from_host(result, hosted);
  }

  static void select(Element& result, const Mask<1>& mask, const Element& if_set,
                     const Element& if_clear) {
    LimbStorage<Lane, 1, rows, row_lanes>::select(result, mask, if_set, if_clear);
  }

  static Mask<1> zero_lanes(const Element& x)
    requires TestsZero<Host>
  {
    const auto zeros = Host::zero_lanes(alone(x));
    return Mask<1>::from_words([&](std::size_t) { return zeros.words()[0]; });
  }

  static constexpr void copy_lane(Element& result, std::size_t, const Element& source,
                                  std::size_t) {
    result = source;
  }

  static constexpr void write(Element& result, std::size_t, const Residue<Prime>& value) {
    Hosted hosted{};
    Host::write(hosted, 0, value);
    result = extracted(hosted, 0);
  }

  static Residue<Prime> read(const Element& x, std::size_t) { return Host::read(alone(x), 0); }

 private:
  static constexpr bool transposes = Row::parts == 1 && !Host::interleaved;

  /// Way i of `hosted` becomes *source(i). The addresses go to one shared transposition in
  /// registers: in an array, each would be stored, and loaded again for every row.
  template <class Source>
  ISOSIMD_INLINE static void pack(Hosted& hosted, Source source) {
    [&]<std::size_t... Way>(std::index_sequence<Way...>)
        ISOSIMD_INLINE { transpose_in(hosted, source(Way)...); }(std::make_index_sequence<ways>{});
  }

  /// *destination(i) becomes way i of `hosted`.
  template <class Destination>
  ISOSIMD_INLINE static void unpack(const Hosted& hosted, Destination destination) {
    [&]<std::size_t... Way>(std::index_sequence<Way...>) ISOSIMD_INLINE {
      transpose_out(hosted, destination(Way)...);
    }(std::make_index_sequence<ways>{});
  }

  template <class... Pointer>
  ISOSIMD_NOINLINE static void transpose_in(Hosted& hosted, Pointer... sources) {
    const Element* const elements[]{sources...};
    if constexpr (transposes) {
      for_each_row([&](int row, auto count) ISOSIMD_INLINE {
        Row block[std::size_t{side}];
        unrolled<0, side>([&]<int I>() ISOSIMD_INLINE { block[I] = (*elements[I])[row]; });
        transpose_groups(block);
        unrolled<0, count>([&]<int I>() ISOSIMD_INLINE { hosted[row * side + I] = block[I]; });
      });
    } else {
      for (std::size_t way = 0; way < ways; ++way) {
        for (int i = 0; i < limb_count; ++i) limb(hosted, way, i) = limb(*elements[way], i);
      }
    }
  }

  template <class... Pointer>
  ISOSIMD_NOINLINE static void transpose_out(const Hosted& hosted, Pointer... destinations) {
    Element* const elements[]{destinations...};
    if constexpr (transposes) {
      for_each_row([&](int row, auto count) ISOSIMD_INLINE {
        Row block[std::size_t{side}];
        unrolled<0, side>([&]<int I>() ISOSIMD_INLINE {
          block[I] = I < count ? Row(hosted[row * side + I]) : Row::splat(0);
        });
        transpose_groups(block);
        unrolled<0, side>([&]<int I>() ISOSIMD_INLINE { (*elements[I])[row] = block[I]; });
      });
    } else {
      for (std::size_t way = 0; way < ways; ++way) *elements[way] = extracted(hosted, way);
    }
  }

  /// Ways without work repeat the sum at `last`, and so write its result again.
  template <Factors Shape>
  ISOSIMD_NOINLINE static void run_on_host(const PendingSum<Element, Shape.terms>* sums,
                                           std::size_t last) {
    const auto sum = [&](std::size_t way) ISOSIMD_INLINE { return sums + std::min(way, last); };
    Hosted hosted[2 * Shape.terms];
    std::array<const Hosted*, 2 * Shape.terms> factors;
    unrolled<0, 2 * Shape.terms>([&]<int I>() ISOSIMD_INLINE {
      factors[I] = &hosted[I];
      if constexpr (I % 2 == 0 || !Shape.squares[I]) {
        pack(hosted[I], [&](std::size_t way) ISOSIMD_INLINE { return sum(way)->factors[I]; });
      }
    });
    sum_products<Host, Shape>(hosted[0], factors);
    unpack(hosted[0], [&](std::size_t way) ISOSIMD_INLINE { return sum(way)->result; });
  }

  /// Calls body(row, the number of the host's vectors in it).
  template <class Body>
  ISOSIMD_INLINE static void for_each_row(Body body) {
    constexpr int full = Hosted::size / side;
    for_each_limb<full>([&](int row)
                            ISOSIMD_INLINE { body(row, std::integral_constant<int, side>{}); });
    if constexpr (full < rows) body(full, std::integral_constant<int, Hosted::size % side>{});
  }

  static constexpr auto& limb(auto& element, int i) {
    return element[i / row_lanes].lane[i % row_lanes];
  }

  static constexpr auto& limb(auto& hosted, std::size_t way, int i) {
    return hosted[i / group].lane[Host::lane_of(way, static_cast<std::size_t>(i % group))];
  }

  static constexpr Element extracted(const Hosted& hosted, std::size_t way) {
    Element result{};
    for (int i = 0; i < limb_count; ++i) limb(result, i) = limb(hosted, way, i);
    return result;
  }

  static Hosted alone(const Element& x) {
    Hosted hosted;
    pack(hosted, [&](std::size_t) ISOSIMD_INLINE { return &x; });
    return hosted;
  }

  static void first_from_host(Element& result, const Hosted& hosted) {
    Element unused;
    unpack(hosted, [&](std::size_t way) ISOSIMD_INLINE { return way == 0 ? &result : &unused; });
  }

  template <auto Operation, class... Operands>
  static void on_host(Element& result, const Operands&... operands) {
    Hosted hosted;
    Operation(hosted, alone(operands)...);
    first_from_host(result, hosted);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
