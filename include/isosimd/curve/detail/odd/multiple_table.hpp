/// \file
/// The first multiples of a point.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/curve/detail/formula/montgomery.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The order in which the first `odds` odd and `evens` even multiples are computed, `width` at a
/// time. Each except [2]P takes one differential addition, whose difference is a lower multiple. So
/// all multiples below the point's order are right.
struct MultipleOrder {
  std::size_t odds;
  std::size_t evens;
  std::size_t width;

  [[nodiscard]] constexpr std::size_t last() const { return std::max(2 * odds, 2 * evens + 1) - 1; }

  /// The s for which [n]P is computed as [n - s]P + [s]P. With a width of 1, the odd and the even
  /// multiples each advance by [2]P. Additions that run at once must not depend on each other, so
  /// with a larger width both summands are near n / 2.
  [[nodiscard]] constexpr std::size_t summand(std::size_t n) const {
    return width == 1 && n > 4 ? 2 : (n - 1) / 2;
  }

  /// Whether [n]P is computed, for an n of at least 3.
  [[nodiscard]] constexpr bool has(std::size_t n) const {
    return n <= 2 * (n % 2 == 1 ? odds : evens) || (width > 1 && n <= last() / 2 + 1);
  }

  /// Calls add(multiples, count) for each group of additions, after [2]P.
  template <class Add>
  constexpr void for_each_group(Add add) const {
    for (std::size_t n = 3; n <= last();) {
      std::array<std::size_t, most_ways / 2> group{};
      std::size_t count = 0;
      for (const std::size_t ready = n - 1; n <= last() && count < width; ++n) {
        if (!has(n)) continue;
        if (count > 0 && n - summand(n) > ready) break;
        group[count++] = n;
      }
      if (count > 0) add(group, count);
    }
  }

  /// An estimate of the number of groups, the doubling included. With a width above 1, the first
  /// two groups are not full.
  [[nodiscard]] constexpr std::size_t groups() const {
    if (width == 1) return odds - 1 + std::max<std::size_t>(evens, odds > 1);
    const std::size_t made = std::min(last(), last() / 2 + 1 + (odds + evens) / 2);
    return made <= 3 ? made - 1 : 2 + (made + width - 4 + width / 4 * 2) / width;
  }
};

/// Computes and holds multiples in a `MultipleOrder`. The object is scratch, and belongs on the
/// heap.
template <Field F>
class MultipleTable {
  static constexpr std::size_t width = pairs_at_once<F>;

 public:
  void allocate(Arena& arena, std::size_t most) { arena.take(multiples_, most + 1); }

  /// [n]P, if `make` computed it. The caller sets entry 1 to P beforehand.
  Pair<F>& operator[](std::size_t n) { return multiples_[n]; }

  ISOSIMD_NOINLINE void make(std::size_t odds, std::size_t evens,
                             const PackedCurve<Pair<F>>& curve) {
    order_ = {odds, evens, width};
    if (order_.last() > 1) formula::double_point(multiples_[2], multiples_[1], curve);
    order_.for_each_group([&](const auto& group, std::size_t count) {
      const auto operand = [&](std::size_t index, auto multiple) -> const Pairs<F>& {
        return joined(index, count,
                      [&](std::size_t i) { return multiple(group[i], order_.summand(group[i])); });
      };
      const auto& larger = operand(0, [](std::size_t n, std::size_t s) { return n - s; });
      const auto& smaller = operand(1, [](std::size_t, std::size_t s) { return s; });
      const auto& difference = operand(2, [](std::size_t n, std::size_t s) { return n - 2 * s; });
      if constexpr (width == 1) {
        formula::add_points(multiples_[group[0]], larger, smaller, difference);
      } else {
        formula::add_points(joined_[0], larger, smaller, difference);
        for (std::size_t i = 0; i < count; ++i) take_pair(multiples_[group[i]], joined_[0], i);
      }
    });
  }

  /// [2n]P, for a table with n odd multiples or more.
  void twice(Pair<F>& result, std::size_t n, const PackedCurve<Pair<F>>& curve) const {
    if (order_.has(2 * n)) {
      result = multiples_[2 * n];
    } else if (n % 2 == 1) {
      formula::double_point(result, multiples_[n], curve);
    } else {
      formula::add_points(result, multiples_[n + 1], multiples_[n - 1], multiples_[2]);
    }
  }

  /// Returns a value whose pair i is the multiple first + i * stride, for each i below `count`. The
  /// reference is valid until the next call.
  const Pairs<F>& in_steps(std::size_t first, std::size_t stride, std::size_t count) {
    return joined(0, count, [&](std::size_t i) { return first + i * stride; });
  }

 private:
  /// Packs `count` multiples into one value. Unused pairs get copies of the first.
  template <class Multiple>
  const Pairs<F>& joined(std::size_t index, std::size_t count, Multiple multiple) {
    if constexpr (width == 1) {
      return multiples_[multiple(0)];
    } else {
      join_pairs(joined_[index],
                 [&](std::size_t i) -> auto& { return multiples_[multiple(i < count ? i : 0)]; });
      return joined_[index];
    }
  }

  MultipleOrder order_{};
  Pair<F>* multiples_ = nullptr;
  std::array<Pairs<F>, width == 1 ? 0 : 3> joined_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
