/// \file
/// The backend of `SideBySide<Layout>`: one element, whose products borrow another backend's lanes.
#pragma once

#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/backend/contract.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An element's limbs lie along the lanes of a few vectors, called rows, so a sum takes few
/// instructions. To multiply, up to `ways` elements are transposed into the lanes of the backend
/// `Host`, and the results are transposed back:
///
///     a   a0 a1 a2 a3           a0 b0 c0 d0   limb 0
///     b   b0 b1 b2 b3    <->    a1 b1 c1 d1   limb 1
///     c   c0 c1 c2 c3           a2 b2 c2 d2   limb 2
///     d   d0 d1 d2 d3           a3 b3 c3 d3   limb 3
///
/// If the host spreads an element over several lanes, those lanes move as one unit.
template <class Host>
class SideBySideBackend {
  using Hosted = typename Host::Element;
  using Lane = typename Hosted::Vector::Lane;
  static constexpr int places = static_cast<int>(Host::lanes_per_element);
  using Row = typename Hosted::Vector;
  static constexpr int row_lanes = Row::lanes;
  static constexpr int side = row_lanes / places;  ///< blocks of side x side units are transposed
  static constexpr int limb_count = Hosted::size * places;
  static constexpr int rows = (Hosted::size + side - 1) / side;

 public:
  using HostBackend = Host;
  using Prime = typename Host::Prime;
  using Element = Limbs<Row, rows>;
  using Wide = typename Host::Wide;
  using Environment = typename Host::Environment;
  static constexpr std::size_t lanes = 1;
  static constexpr std::size_t ways = Host::lanes;
  static constexpr int width = Host::width;
  static constexpr int montgomery_bits = Host::montgomery_bits;
  static constexpr Limits limits = Host::limits;
  static constexpr Costs costs = Host::costs;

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

  /// Limb i of an element.
  static constexpr auto& limb(auto& element, int i) {
    return element[i / row_lanes].lane[i % row_lanes];
  }

  template <std::size_t Terms>
  static constexpr bool runs(const Factors<Terms>& shape) {
    return shape.plan(limits).feasible;
  }

  template <Factors Shape, std::size_t Count>
  static void run(const PendingSum<Element, Shape.terms>* sums) {
    run_on_host<Shape>(sums, Count - 1);
  }

  template <Bound B>
    requires Verifies<Host>
  static void verify(const Element& x) {
    Host::template verify<B>(in_all_ways(x));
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
    } else if constexpr (HasSignedLimbs<Host>) {
      for_each_limb<rows>([&](int i) ISOSIMD_INLINE { result[i] = x[i] - y[i]; });
    } else {
      on_host<&Host::template subtract<B>>(result, x, y);
    }
  }

  // Each of these runs a single operation on the host, and so wastes the other ways.
  static void carry(Element& result, const Element& x) { on_host<&Host::carry>(result, x); }

  template <Bound B>
  static void partial_reduce(Element& result, const Element& x) {
    on_host<&Host::template partial_reduce<B>>(result, x);
  }

  static void multiply(Element& result, const Element& x, const Element& y) {
    on_host<&Host::multiply>(result, x, y);
  }

  static void square(Element& result, const Element& x) { on_host<&Host::square>(result, x); }

  static void product(Wide& wide, const Element& x, const Element& y) {
    Host::product(wide, in_all_ways(x), in_all_ways(y));
  }

  static void add_product(Wide& wide, const Element& x, const Element& y) {
    Host::add_product(wide, in_all_ways(x), in_all_ways(y));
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
    const auto zeros = Host::zero_lanes(in_all_ways(x));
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

  static Residue<Prime> read(const Element& x, std::size_t) {
    return Host::read(in_all_ways(x), 0);
  }

 private:
  static constexpr bool transposes = Row::parts == 1 && !Host::interleaved;

  /// Way i of `hosted` becomes *source(i). The addresses are separate arguments of one shared
  /// function, so they arrive in registers. In an array, they would be stored and then reloaded for
  /// every row.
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

  /// Runs sums[0] to sums[last] on the host. Any further ways repeat the last sum, and write the
  /// same result again.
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

  /// Calls body(row, count) for each row, where `count` of the host's vectors belong to that row.
  template <class Body>
  ISOSIMD_INLINE static void for_each_row(Body body) {
    constexpr int full = Hosted::size / side;
    for_each_limb<full>([&](int row)
                            ISOSIMD_INLINE { body(row, std::integral_constant<int, side>{}); });
    if constexpr (full < rows) body(full, std::integral_constant<int, Hosted::size % side>{});
  }

  static constexpr auto& limb(auto& hosted, std::size_t way, int i) {
    return hosted[i / places].lane[Host::lane_of(way, static_cast<std::size_t>(i % places))];
  }

  static constexpr Element extracted(const Hosted& hosted, std::size_t way) {
    Element result{};
    for (int i = 0; i < limb_count; ++i) limb(result, i) = limb(hosted, way, i);
    return result;
  }

  /// A value of the host with x in every way.
  static Hosted in_all_ways(const Element& x) {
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
    Operation(hosted, in_all_ways(operands)...);
    first_from_host(result, hosted);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
