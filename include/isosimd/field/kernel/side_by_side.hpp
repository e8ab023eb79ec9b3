/// \file
/// The kernel of `SideBySide<Layout>`: one element, whose products borrow another kernel's lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <isosimd/field/bound.hpp>
#include <isosimd/field/kernel/limbs.hpp>
#include <isosimd/field/prime.hpp>
#include <isosimd/simd/transpose.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An element's limbs lie along a few vectors, so a sum costs a few instructions. Products
/// transpose up to `ways` elements into the lanes of the kernel `Host`, and back.
template <class Host>
class SideBySideKernel {
  using Packed = typename Host::Element;
  using Lane = typename Packed::Vector::Lane;
  static constexpr int group = static_cast<int>(Host::lanes_per_element);
  using Row = typename Packed::Vector;
  static constexpr int row_lanes = Row::lanes;
  static constexpr int side = row_lanes / group;  ///< of the squares that are transposed
  static constexpr int limb_count = Packed::size * group;
  static constexpr int rows = (Packed::size + side - 1) / side;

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

  /// Way i of `packed` becomes *elements[i].
  ISOSIMD_NOINLINE static void pack(Packed& packed,
                                    const std::array<const Element*, ways>& elements) {
    if constexpr (transposes) {
      for_each_row([&](int row, auto count) ISOSIMD_INLINE {
        Row block[std::size_t{side}];
        unrolled<0, side>([&]<int I>() ISOSIMD_INLINE { block[I] = (*elements[I])[row]; });
        transpose_groups(block);
        unrolled<0, count>([&]<int I>() ISOSIMD_INLINE { packed[row * side + I] = block[I]; });
      });
    } else {
      for (std::size_t way = 0; way < ways; ++way) {
        for (int i = 0; i < limb_count; ++i) limb(packed, way, i) = limb(*elements[way], i);
      }
    }
  }

  /// *elements[i] becomes way i of `packed`.
  ISOSIMD_NOINLINE static void unpack(const std::array<Element*, ways>& elements,
                                      const Packed& packed) {
    if constexpr (transposes) {
      for_each_row([&](int row, auto count) ISOSIMD_INLINE {
        Row block[std::size_t{side}];
        unrolled<0, side>([&]<int I>() ISOSIMD_INLINE {
          block[I] = I < count ? Row(packed[row * side + I]) : Row::splat(0);
        });
        transpose_groups(block);
        unrolled<0, side>([&]<int I>() ISOSIMD_INLINE { (*elements[I])[row] = block[I]; });
      });
    } else {
      for (std::size_t way = 0; way < ways; ++way) *elements[way] = extracted(packed, way);
    }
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
    if constexpr (requires { Host::template offset<B>; }) {
      static constexpr Element offset = extracted(Host::template offset<B>, 0);
      for_each_limb<rows>([&](int i) ISOSIMD_INLINE { result[i] = x[i] + offset[i] - y[i]; });
    } else if constexpr (std::is_floating_point_v<Lane>) {
      for_each_limb<rows>([&](int i) ISOSIMD_INLINE { result[i] = x[i] - y[i]; });
    } else {
      on_host<&Host::template subtract<B>>(result, x, y);
    }
  }

  // The evaluator packs whole sums of products itself. These serve one operation alone.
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
    Packed packed;
    Host::reduce(packed, wide);
    unpack_first(result, packed);
  }

  static void select(Element& result, const Mask<1>& mask, const Element& if_set,
                     const Element& if_clear) {
    LimbStorage<Lane, 1, rows, row_lanes>::select(result, mask, if_set, if_clear);
  }

  static constexpr void copy_lane(Element& result, std::size_t, const Element& source,
                                  std::size_t) {
    result = source;
  }

  static constexpr void write(Element& result, std::size_t, const Residue<Prime>& value) {
    Packed packed{};
    Host::write(packed, 0, value);
    result = extracted(packed, 0);
  }

  static Residue<Prime> read(const Element& x, std::size_t) { return Host::read(alone(x), 0); }

 private:
  static constexpr bool transposes = Row::parts == 1 && !Host::interleaved;

  /// Calls body(row, the number of the host's vectors in it).
  template <class Body>
  ISOSIMD_INLINE static void for_each_row(Body body) {
    constexpr int full = Packed::size / side;
    for_each_limb<full>([&](int row)
                            ISOSIMD_INLINE { body(row, std::integral_constant<int, side>{}); });
    if constexpr (full < rows) body(full, std::integral_constant<int, Packed::size % side>{});
  }

  static constexpr auto& limb(auto& element, int i) {
    return element[i / row_lanes].lane[i % row_lanes];
  }

  static constexpr auto& limb(auto& packed, std::size_t way, int i) {
    return packed[i / group].lane[Host::lane_of(way, static_cast<std::size_t>(i % group))];
  }

  static constexpr Element extracted(const Packed& packed, std::size_t way) {
    Element result{};
    for (int i = 0; i < limb_count; ++i) limb(result, i) = limb(packed, way, i);
    return result;
  }

  static Packed alone(const Element& x) {
    std::array<const Element*, ways> elements;
    elements.fill(&x);
    Packed packed;
    pack(packed, elements);
    return packed;
  }

  static void unpack_first(Element& result, const Packed& packed) {
    Element unused;
    std::array<Element*, ways> elements;
    elements.fill(&unused);
    elements[0] = &result;
    unpack(elements, packed);
  }

  template <auto Operation, class... Operands>
  static void on_host(Element& result, const Operands&... operands) {
    Packed packed;
    Operation(packed, alone(operands)...);
    unpack_first(result, packed);
  }
};

template <class K>
concept BorrowsLanes = requires { typename K::HostKernel; };

template <class K>
constexpr std::size_t ways_of() {
  if constexpr (BorrowsLanes<K>) return K::ways;
  return 1;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
