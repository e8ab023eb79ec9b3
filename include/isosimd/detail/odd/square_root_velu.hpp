/// \file
/// The baby-step giant-step part of the kernel products.
#pragma once

#include <isosimd/detail/odd/kernel_products.hpp>
#include <isosimd/detail/odd/progression.hpp>
#include <isosimd/detail/odd/velu_plan.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Write U = t^2, V = y^2 and W = t y for a point (t, y) of the Edwards curve with constants
/// (a, d) = (A + 2C, A - 2C). For a target P, a baby J and a giant G, the factors y t_s - t y_s of
/// s = G + J and s = G - J multiply, up to a constant, to
///
///     (U_P alpha + V_P beta) U_G  +  (W_P omega) W_G  +  (U_P beta + V_P gamma) V_G,
///
/// with alpha = a (V - U), beta = a U - d V, gamma = d (V - U) and omega = 2 (d - a) W at J.
/// These quadratic forms in (t_G, y_G) are multiplied over all babies once, and then evaluated at
/// each giant as a sum of products, which shares its reductions. The twin factors only negate W_P,
/// and so the odd coefficients; the forms kept here are theirs. The curve's factors are those of
/// the targets (0, 1) and (1, 0).
template <Field F>
class SquareRootVelu {
 public:
  void carve(Carver& carver, IsogenyLimits most) {
    carver.take(target_squares_, most.targets);
    carver.take(forms_, (2 + most.targets) * 3 * most.babies);
    carver.take(monomials_, (most.babies + 1) * group);
    carver.take(values_, (2 + 2 * most.targets) * group);
    carver.take(scratch_, std::max(2 * most.babies + 1, 2 * group));
  }

  /// `twice` is [2]K, and the targets are in Edwards form.
  void include(KernelProducts<F>& products, const Curve<F>& curve, const Point<F>& kernel,
               const Point<F>& twice, std::span<const Twins<F>> targets,
               const Degree<F::lanes>& degree, VeluPlan plan) {
    babies_ = plan.babies;
    targets_ = targets.size();
    make_forms(curve, kernel, twice, targets);

    progression_.start_odd(first_giant_, doubled(first_giant_, curve));
    const std::size_t giants = plan.giants(degree.candidates.back());
    for (std::size_t first = 0; first < giants; first += group) {
      const std::size_t count = std::min(group, giants - first);
      for (std::size_t i = 0; i < count; ++i)
        assign_edwards(giants_[i], progression_.term(first + i, curve));
      evaluate_forms(count);
      for (std::size_t i = 0; i < count; ++i) {
        make_factors(products.factors(), i);
        products.include(
            degree.where([&](const SmallPrime& l) { return first + i < plan.giants(l); }));
      }
    }
  }

 private:
  /// Giants evaluated together: enough to fill the ways.
  static constexpr std::size_t group = F::ways;

  // Forms 0 and 1 are the curve's, in (U, V); form 2 + i is target i's, in (t, y).
  F* form(std::size_t index) { return &forms_[index * 3 * babies_]; }

  ISOSIMD_NOINLINE void make_forms(const Curve<F>& curve, const Point<F>& kernel,
                                   const Point<F>& twice, std::span<const Twins<F>> targets) {
    for (std::size_t i = 0; i < targets_; ++i) {
      const auto& [t, y] = targets[i];
      auto& [u, v, w] = target_squares_[i];
      assign_together(std::tie(u, v, w), square(t), square(y), t * y);
    }

    progression_.start_odd(kernel, twice);
    for (std::size_t j = 0; j < babies_; ++j) {
      const Point<F>& baby = progression_.term(j, curve);
      add_quadratics(j, curve, baby);
      // [2b]K is twice baby b, or the sum of babies b - 1 and b + 1.
      if (2 * j + 1 == babies_) first_giant_ = doubled(baby, curve);
      if (2 * j + 2 == babies_) first_giant_ = baby;
      if (2 * j == babies_) first_giant_ = differential_sum(baby, first_giant_, twice);
    }
    for (std::size_t i = 0; i < 2 + targets_; ++i)
      multiply_forms(form(i), babies_, i < 2 ? 1 : 2, scratch_);
  }

  ISOSIMD_NOINLINE void add_quadratics(std::size_t j, const Curve<F>& curve, const Point<F>& baby) {
    const auto [t, y] = add_sub(baby.x, baby.z);
    const auto [u, v, w] = together(square(t), square(y), t * y);
    F& alpha = form(1)[2 * j];
    F& beta = form(1)[2 * j + 1];
    F& gamma = form(0)[2 * j + 1];
    // With c = a - d: beta = c V - alpha, and gamma = alpha - c (V - U).
    F& half_omega = scratch_[0];
    assign_together(std::tie(alpha, beta, gamma, half_omega), curve.a24 * (v - u), curve.c24 * v,
                    curve.c24 * u, curve.c24 * w);
    gamma = alpha - beta + gamma;
    beta -= alpha;
    form(0)[2 * j] = beta;

    for (std::size_t i = 0; i < targets_; ++i) {
      const auto& [target_u, target_v, target_w] = target_squares_[i];
      F* const quadratic = form(2 + i) + 3 * j;
      assign_together(std::tie(quadratic[0], quadratic[1], quadratic[2]),
                      target_u * alpha + target_v * beta, target_w * (half_omega + half_omega),
                      target_u * beta + target_v * gamma);
    }
  }

  /// Evaluates the curve's two forms, and each target's even and odd coefficients, in (U, V) at
  /// the first `count` giants.
  ISOSIMD_NOINLINE void evaluate_forms(std::size_t count) {
    const auto coordinate = [&](std::size_t k) -> const F& {
      return k < count ? giants_[k].plus : giants_[k - count].minus;
    };
    products<F>(
        2 * count, [&](std::size_t k) -> F& { return monomials_[k]; }, coordinate, coordinate);
    raise_monomials(monomials_, count, babies_, scratch_);

    for (std::size_t part = 0; part < 2 + 2 * targets_; ++part) {
      const bool of_curve = part < 2;
      const std::size_t odd = of_curve ? 0 : part % 2;
      const F* const coefficients = of_curve ? form(part) : form(1 + part / 2) + odd;
      const std::size_t stride = of_curve ? 1 : 2;
      sums_of_products<F>(
          count, [&](std::size_t i) -> F& { return values_[part * group + i]; },
          [&](std::size_t) { return babies_ + 1 - odd; },
          [&](std::size_t, std::size_t m) -> const F& { return coefficients[stride * m]; },
          [&](std::size_t i, std::size_t m) -> const F& { return monomials_[m * count + i]; });
    }
  }

  /// A target's form is even + (y / t) odd. Both twins may be scaled by t.
  ISOSIMD_NOINLINE void make_factors(Twins<F>* factors, std::size_t giant) {
    const auto value = [&](std::size_t part) -> const F& { return values_[part * group + giant]; };
    factors[0].plus = value(0);
    factors[0].minus = value(1);
    assign_twins(factors + 1, targets_, [&](std::size_t i) {
      return Wave{giants_[giant].plus * value(2 + 2 * i), giants_[giant].minus * value(3 + 2 * i)};
    });
  }

  std::size_t babies_ = 0;
  std::size_t targets_ = 0;
  Progression<F> progression_;
  Point<F> first_giant_;
  std::array<Twins<F>, group> giants_;
  std::array<F, 3>* target_squares_ = nullptr;
  F* forms_ = nullptr;
  F* monomials_ = nullptr;
  F* values_ = nullptr;
  F* scratch_ = nullptr;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
