/// \file
/// The products over an isogeny's kernel from which Vélu's formulas compute the images.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/curve/detail/formula/montgomery.hpp>
#include <isosimd/curve/detail/odd/degree.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Write (t, y) = (x + z, x - z), the denominator and numerator of a point's Edwards y-coordinate.
/// The products run over the kernel's points (t_s, y_s), up to sign. Each entry holds two products,
/// of which only the ratio matters. Entry 0 holds the products of t_s and of y_s. Entry 1 + i holds
/// those of y t_s + t y_s and of y t_s - t y_s, where (t, y) is pushed point i.
///
/// The factors arrive in groups, one in each pair of a packed value. Each pair accumulates its own
/// product, and `total` multiplies those together.
template <Field F>
class KernelProducts {
  static constexpr std::size_t width = pairs_at_once<F>;

 public:
  void allocate(Arena& arena, std::size_t most_pushed) { arena.take(products_, 1 + most_pushed); }

  void start() { used_pairs_ = 0; }

  /// Starts the group of the factors with indices first, first + 1, and so on. A lane uses those
  /// whose index is below count(its prime). Returns how many of the group any candidate uses.
  template <class Count>
  std::size_t start_group(std::size_t first, const Degree<F::lanes>& degree, Count count) {
    const std::size_t size = std::min(width, degree.largest(count) - first);
    is_first_ = used_pairs_ == 0;
    used_pairs_ = std::max(used_pairs_, size);
    takes_all_ = true;
    for (std::size_t i = 0; i < width; ++i) {
      const auto takes = degree.where([&](const SmallPrime& l) { return first + i < count(l); });
      takes_[i] = takes.mask;
      takes_all_ = takes_all_ && takes.always;
    }
    return size;
  }

  /// Multiplies an entry by the group's factors.
  template <ExpressionOf<Pairs<F>> E>
  ISOSIMD_NOINLINE void include(std::size_t entry, E&& factors) {
    Pairs<F>& product = products_[entry];
    Pairs<F>& next = takes_all_ ? product : spare_;
    if (is_first_) {
      next = std::forward<E>(factors);
    } else {
      next = product * std::forward<E>(factors);
    }
    if (takes_all_) return;
    if (is_first_) pack_ways(product, [](std::size_t) -> const F& { return F::one(); });
    assign_pairs([&](std::size_t i) { return takes_[i]; }, product, next);
  }

  /// Sets `result` to an entry. Call it once for each entry, after the last group.
  ISOSIMD_NOINLINE void total(Pair<F>& result, std::size_t entry) {
    Pairs<F>& product = products_[entry];
    unrolled<1, width / 2 + 1>([&]<int Distance>() {
      if (used_pairs_ <= Distance) return;
      [&]<int... Way>(std::integer_sequence<int, Way...>) {
        product = product * mix<Form::way(Way ^ (2 * Distance))...>(product);
      }(std::make_integer_sequence<int, 2 * int{width}>{});
    });
    take_pair(result, product, 0);
  }

 private:
  Pairs<F> spare_;
  Pairs<F>* products_ = nullptr;
  std::array<typename F::Mask, width> takes_;
  std::size_t used_pairs_ = 0;
  bool is_first_ = true;
  bool takes_all_ = true;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
