/// \file
/// Builds a backend from three parts that share one `Modulus`: a storage, a product schedule and a
/// reduction. The storage lays an element out in vectors, and has every member of a backend that
/// does not multiply.
#pragma once

#include <isosimd/field/detail/backend/contract.hpp>

#include <concepts>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A product schedule computes the columns of a double-length product, in a `Wide`.
///
/// - multiply<Square>(wide, x, y) computes a single product. `Square` is set only if `has_square`.
/// - start_sum(wide, x, y) and add_to_sum(wide, x, y) compute a sum of products.
/// - limits<Modulus>(terms) gives the backend's limits, if the reduction adds `terms` limb products
///   to each column.
/// - `costs` are the backend's costs.
template <class Product, class Storage>
concept ProductSchedule =
    requires(typename Product::Wide& wide, const typename Storage::Element& x) {
      { Product::has_square } -> std::convertible_to<bool>;
      { Product::costs } -> std::convertible_to<Costs>;
      Product::template multiply<false>(wide, x, x);
      Product::start_sum(wide, x, x);
      Product::add_to_sum(wide, x, x);
      { Product::template limits<typename Storage::Mod>(0) } -> std::same_as<Limits>;
    };

/// A reduction divides the columns by R modulo p, and carries them into a reduced element. It adds
/// at most `terms` limb products to a column.
template <class Reduction, class Storage, class Product>
concept ColumnReduction =
    requires(typename Storage::Element& result, typename Product::Wide& wide) {
      { Reduction::terms } -> std::convertible_to<int>;
      Reduction::reduce(result, wide);
    };

/// Optional: `reduce` takes only a single product, and a sum of products needs `reduce_sum`.
template <class Reduction, class Storage, class Product>
concept HasSumReduction =
    requires(typename Storage::Element& result, typename Product::Wide& wide) {
      Reduction::reduce_sum(result, wide);
    };

/// Optional: reduce_product<Square>(result, x, y) multiplies and reduces in one pass. It computes
/// each column just before it needs it.
template <class Reduction>
concept FusesProduct = Reduction::fuses_product;

template <class Storage, ProductSchedule<Storage> Product,
          ColumnReduction<Storage, Product> Reduction>
class MontgomeryBackend : public Storage {
 public:
  using typename Storage::Element;
  using Wide = typename Product::Wide;
  using Prime = typename Storage::Mod::Prime;
  static constexpr int width = Storage::Mod::width;
  static constexpr int montgomery_bits = Storage::Mod::montgomery_bits;
  static constexpr Limits limits =
      Product::template limits<typename Storage::Mod>(Reduction::terms);
  static constexpr Costs costs = Product::costs;

  /// IFMA reads only the low 52 bits of a limb, so in radix 2^52 a sum must be carried before it is
  /// multiplied. Carrying it as it is computed saves a pass over the limbs.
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
    if constexpr (HasSumReduction<Reduction, Storage, Product>) {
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
    if constexpr (FusesProduct<Reduction>) {
      Reduction::template reduce_product<Square>(result, x, y);
    } else {
      Wide wide;
      Product::template multiply<Square>(wide, x, y);
      Reduction::reduce(result, wide);
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
