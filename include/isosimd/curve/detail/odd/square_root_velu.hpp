/// \file
/// Square-root Vélu: the baby-step giant-step part of the kernel products.
#pragma once

#include <isosimd/curve/detail/odd/forms.hpp>
#include <isosimd/curve/detail/odd/kernel_products.hpp>
#include <isosimd/curve/detail/odd/multiple_table.hpp>
#include <isosimd/curve/detail/odd/velu_plan.hpp>
#include <isosimd/curve/point.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Write U = t^2, V = y^2 and W = t y for a point (t, y) of the Edwards curve with constants
/// (a, d) = (A + 2C, A - 2C). For a pushed point P, a baby step J and a giant step G, the factors
/// y t_s - t y_s of s = G + J and s = G - J multiply, up to a constant, to
///
///     (U_P alpha + V_P beta) U_G  +  (W_P omega) W_G  +  (U_P beta + V_P gamma) V_G,
///
/// with alpha = a (V - U), beta = a U - d V, gamma = d (V - U) and omega = 2 (d - a) W at J.
/// These quadratic forms in (t_G, y_G) are multiplied over all baby steps once, and then evaluated
/// at each giant step as a sum of products, with lazy reduction. The factors y t_s + t y_s give the
/// same form with W_P negated, which negates its odd coefficients; that is the form stored here.
/// The curve's factors are those of the points (0, 1) and (1, 0).
template <Field F>
class SquareRootVelu {
  using G = Pairs<F>;
  static constexpr std::size_t width = pairs_at_once<F>;

 public:
  void allocate(Arena& arena, IsogenyLimits most) {
    arena.take(pushed_squares_, most.pushed);
    arena.take(forms_, (2 + most.pushed) * 3 * most.babies);
    arena.take(monomials_, most.babies + 1);
    arena.take(scratch_, std::max<std::size_t>(most.pushed, 2) * (2 * most.babies + 1));
  }

  /// `multiples` must hold the baby steps. They are overwritten with the giant steps.
  void include(KernelProducts<F>& products, MultipleTable<F>& multiples,
               const PackedCurve<Pair<F>>& curve, std::span<Point<F>* const> pushed,
               const Degree<F::lanes>& degree, VeluPlan plan) {
    babies_ = plan.babies;
    pushed_ = pushed.size();
    square_pushed(pushed);
    make_linear_forms(multiples, curve);
    make_quadratics();
    multiply_forms<F>({form(0), 2, 3 * babies_, 1}, babies_, scratch_);
    multiply_forms<F>({form(2), pushed_, 3 * babies_, 2}, babies_, scratch_);

    const auto giants = [&](const SmallPrime& l) { return plan.giants(l); };
    multiples.twice(multiples[1], babies_, curve);
    multiples.make(degree.largest(giants), 0, curve);
    for (std::size_t first = 0; first < degree.largest(giants); first += width) {
      const std::size_t count = products.start_group(first, degree, giants);
      include_giants(products, multiples.in_steps(2 * first + 1, 2, count));
    }
  }

 private:
  // Forms 0 and 1 belong to the curve, and are in (U, V). Form 2 + i belongs to pushed point i, and
  // is in (t, y).
  F* form(std::size_t index) { return &forms_[index * 3 * babies_]; }

  /// `squares_` becomes (U, V) of each point, and `values_` (W, 0).
  ISOSIMD_NOINLINE void square_points(const G& points) {
    using formula::none, formula::x, formula::z;
    squares_ = square(formula::butterfly(points));
    values_ = mix<x + z, none>(points) * mix<x - z, none>(points);
  }

  ISOSIMD_NOINLINE void square_pushed(std::span<Point<F>* const> pushed) {
    for (std::size_t first = 0; first < pushed_; first += width) {
      const std::size_t count = std::min(width, pushed_ - first);
      std::array<F, 4>* const squares = pushed_squares_ + first;
      pack_points(points_, count, [&](std::size_t i) -> auto& { return *pushed[first + i]; });
      square_points(points_);
      unpack_ways(squares_, 2 * count, [&](std::size_t i) -> F& { return squares[i / 2][i % 2]; });
      unpack_ways(values_, 2 * count,
                  [&](std::size_t i) -> F& { return squares[i / 2][2 + i % 2]; });
    }
  }

  /// The curve's forms are (beta, gamma) and (alpha, beta) for each baby step. Each -omega is left
  /// in the scratch for `make_quadratics`. With c = a - d, beta = c V - alpha and gamma = alpha - c
  /// (V - U).
  ISOSIMD_NOINLINE void make_linear_forms(MultipleTable<F>& multiples,
                                          const PackedCurve<Pair<F>>& curve) {
    using formula::none, formula::u, formula::v;
    constexpr Form w = Form::way(0), c24 = Form::way(0), alpha = Form::way(1);
    G& constants = points_;
    join_pairs(constants, [&](std::size_t) -> auto& { return curve.constants; });
    for (std::size_t first = 0; first < babies_; first += width) {
      const std::size_t count = std::min(width, babies_ - first);
      square_points(multiples.in_steps(2 * first + 1, 2, count));
      values_ = constants * (mix<2 * w, none>(values_) + mix<none, v - u>(squares_));
      squares_ = mix<c24, c24>(constants) * squares_;
      unpack_ways(values_, 2 * count, [&](std::size_t i) -> F& {
        return i % 2 == 0 ? scratch_[first + i / 2] : form(1)[2 * first + i - 1];
      });
      const G beta_gamma = mix<v, u - v>(squares_) + mix<-alpha, alpha>(values_);
      unpack_ways(beta_gamma, 2 * count,
                  [&](std::size_t i) -> F& { return form(0)[2 * first + i]; });
    }
    for (std::size_t j = 0; j < babies_; ++j) form(1)[2 * j + 1] = form(0)[2 * j];
  }

  ISOSIMD_NOINLINE void make_quadratics() {
    DotProducts<F> sums;
    const auto for_each_quadratic = [&](auto add) {
      for (std::size_t i = 0; i < pushed_; ++i) {
        for (std::size_t j = 0; j < babies_; ++j) add(form(2 + i) + 3 * j, pushed_squares_[i], j);
      }
    };
    for_each_quadratic([&](F* quadratic, const std::array<F, 4>& squares, std::size_t j) {
      sums.add({quadratic, 2, squares.data(), form(1) + 2 * j});
      sums.add({quadratic + 2, 2, squares.data(), form(0) + 2 * j});
    });
    for_each_quadratic([&](F* quadratic, const std::array<F, 4>& squares, std::size_t j) {
      sums.add({quadratic + 1, 1, &squares[2], scratch_ + j});
    });
    sums.finish();
  }

  /// A pushed point's form splits into even + (y / t) odd, where both parts are forms in (U, V).
  /// Only the ratio of the point's two factors matters, so both are scaled by t.
  ISOSIMD_NOINLINE void include_giants(KernelProducts<F>& products, const G& giants) {
    edwards_ = formula::butterfly(giants);
    squares_ = square(edwards_);
    raise_monomials(monomials_, babies_, squares_);
    evaluate_forms(values_, monomials_, babies_, babies_ + 1,
                   [&](std::size_t index, std::size_t m) -> const F& { return form(index)[m]; });
    products.include(0, values_);
    for (std::size_t i = 0; i < pushed_; ++i) {
      evaluate_forms(
          values_, monomials_, babies_, babies_,
          [&](std::size_t odd, std::size_t m) -> const F& { return form(2 + i)[2 * m + odd]; });
      values_ = edwards_ * values_;
      products.include(1 + i, formula::butterfly(values_));
    }
  }

  G points_;
  G squares_;
  G values_;
  KeptSums<G> edwards_;
  std::size_t babies_ = 0;
  std::size_t pushed_ = 0;
  std::array<F, 4>* pushed_squares_ = nullptr;  ///< U, V, W and 0
  F* forms_ = nullptr;
  G* monomials_ = nullptr;
  F* scratch_ = nullptr;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
