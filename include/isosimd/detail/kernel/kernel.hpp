/// \file
/// A kernel as the product of its three parts, which share one `Modulus`.
#pragma once

#include <isosimd/detail/kernel/contract/contract.hpp>

#include <concepts>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The first part, in limbs/, is how an element is stored: it has all of a kernel but the products.
///
/// The second, in multiplier/, is a schedule of limb products that fills the columns of a `Wide`:
///
/// - multiply<Square>(wide, x, y) for a lone product. It is only asked to square if `has_square`.
/// - start_sum(wide, x, y) and add_to_sum(wide, x, y) for a sum of products.
/// - limits<Modulus>(terms): what its columns can take, beside `terms` products of the reduction.
template <class Product, class Storage>
concept ProductSchedule =
    requires(typename Product::Wide& wide, const typename Storage::Element& x) {
      { Product::has_square } -> std::convertible_to<bool>;
      Product::template multiply<false>(wide, x, x);
      Product::start_sum(wide, x, x);
      Product::add_to_sum(wide, x, x);
      { Product::template limits<typename Storage::Mod>(0) } -> std::same_as<Limits>;
    };

/// The third, in reduction/, divides those columns by R and carries them into a reduced element.
/// It adds at most `terms` products to a column.
template <class Reduction, class Storage, class Product>
concept ColumnReduction =
    requires(typename Storage::Element& result, typename Product::Wide& wide) {
      { Reduction::terms } -> std::convertible_to<int>;
      Reduction::reduce(result, wide);
    };

/// Optional: a sum of products needs more work than a lone one.
template <class Reduction, class Storage, class Product>
concept ReducesSumsApart =
    requires(typename Storage::Element& result, typename Product::Wide& wide) {
      Reduction::reduce_sum(result, wide);
    };

/// Optional: if `interleaves`, reduce_product<Square>(result, x, y) asks for a lone product's
/// columns as it needs them.
template <class Reduction>
concept Interleaves = Reduction::interleaves;

template <class Storage, ProductSchedule<Storage> Product,
          ColumnReduction<Storage, Product> Reduction>
class MontgomeryKernel : public Storage {
 public:
  using typename Storage::Element;
  using Wide = typename Product::Wide;
  using Prime = typename Storage::Mod::Prime;
  static constexpr int width = Storage::Mod::width;
  static constexpr int montgomery_bits = Storage::Mod::montgomery_bits;
  static constexpr Limits limits =
      Product::template limits<typename Storage::Mod>(Reduction::terms);

  /// The 52-bit multiplier takes no sum as it is, so a pass of its own would follow each.
  static constexpr bool carries_factors =
      limits.operand_weight == 1 && requires(Element& x) { Storage::add_carried(x, x, x); };

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    reduced_product<false>(result, x, y);
  }

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    if constexpr (Product::has_square) {
      reduced_product<true>(result, x, x);
    } else {
      multiply(result, x, x);
    }
  }

  static void product(Wide& wide, const Element& x, const Element& y) {
    Product::start_sum(wide, x, y);
  }

  static void add_product(Wide& wide, const Element& x, const Element& y) {
    Product::add_to_sum(wide, x, y);
  }

  static void reduce(Element& result, Wide& wide) {
    if constexpr (ReducesSumsApart<Reduction, Storage, Product>) {
      Reduction::reduce_sum(result, wide);
    } else {
      Reduction::reduce(result, wide);
    }
  }

  static void reduce_difference(Element& result, Wide& x, const Wide& y, const Wide& z)
    requires ReducesDifferences<Reduction, Element, Wide>
  {
    Reduction::reduce_difference(result, x, y, z);
  }

 private:
  template <bool Square>
  ISOSIMD_INLINE static void reduced_product(Element& result, const Element& x, const Element& y) {
    if constexpr (Interleaves<Reduction>) {
      Reduction::template reduce_product<Square>(result, x, y);
    } else {
      Wide wide;
      Product::template multiply<Square>(wide, x, y);
      Reduction::reduce(result, wide);
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
