/// \file
/// A field policy that counts the backend's operations: `Fp<P, Layout, Radix, test::Counted>`.
#pragma once

#include <isosimd/field/fp.hpp>

#include <cstddef>

namespace test {

struct OperationCounts {
  std::size_t products = 0;  ///< double-length products, squares aside
  std::size_t squares = 0;
  std::size_t reductions = 0;
  std::size_t carries = 0;
  std::size_t partial_reductions = 0;

  friend bool operator==(const OperationCounts&, const OperationCounts&) = default;
};

/// For one computation at a time, on any thread: that of a long prime moves to one of its own.
inline OperationCounts operation_counts;

/// The operations that `work()` makes.
template <class Work>
OperationCounts count_operations(Work work) {
  operation_counts = {};
  work();
  return operation_counts;
}

template <class K>
struct CountingBackend : K {
  using typename K::Element;
  using typename K::Wide;

  static void carry(Element& result, const Element& x) {
    ++operation_counts.carries;
    K::carry(result, x);
  }
  template <isosimd::detail::Bound B>
  static void partial_reduce(Element& result, const Element& x) {
    ++operation_counts.partial_reductions;
    K::template partial_reduce<B>(result, x);
  }
  static void multiply(Element& result, const Element& x, const Element& y) {
    ++operation_counts.products;
    ++operation_counts.reductions;
    K::multiply(result, x, y);
  }
  static void square(Element& result, const Element& x) {
    ++operation_counts.squares;
    ++operation_counts.reductions;
    K::square(result, x);
  }
  /// Fp2 then squares by `multiply`, where it is counted.
  static constexpr bool can_square_complex(isosimd::detail::Bound /*parts*/) { return false; }
  static void product(Wide& wide, const Element& x, const Element& y) {
    ++operation_counts.products;
    K::product(wide, x, y);
  }
  static void add_product(Wide& wide, const Element& x, const Element& y) {
    ++operation_counts.products;
    K::add_product(wide, x, y);
  }
  static void reduce(Element& result, Wide& wide) {
    ++operation_counts.reductions;
    K::reduce(result, wide);
  }
};

using Counted = isosimd::detail::Wrapped<CountingBackend>;

}  // namespace test
