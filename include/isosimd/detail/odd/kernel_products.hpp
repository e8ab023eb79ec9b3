/// \file
/// The products over an isogeny's kernel from which Vélu's formulas make the images.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/core/workspace.hpp>
#include <isosimd/detail/odd/degree.hpp>
#include <isosimd/detail/odd/forms.hpp>

#include <cstddef>
#include <span>
#include <tuple>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Two values that the formulas always treat alike.
template <class F>
struct Twins {
  F plus;
  F minus;

  auto tied() { return std::tie(plus, minus); }
};

/// (x + z, x - z): the denominator t and numerator y of the Edwards y-coordinate.
template <Field F>
void assign_edwards(Twins<F>& edwards, const Point<F>& p) {
  edwards.plus = p.x + p.z;
  edwards.minus = p.x - p.z;
}

/// twins[i] = the values of wave(i), for each i below `count`. With four ways, two run at once.
template <Field F, class MakeWave>
void assign_twins(Twins<F>* twins, std::size_t count, MakeWave wave) {
  std::size_t i = 0;
  if constexpr (F::ways >= 4) {
    for (; i + 2 <= count; i += 2) {
      assign_values(std::tie(twins[i].plus, twins[i].minus, twins[i + 1].plus, twins[i + 1].minus),
                    wave(i), wave(i + 1));
    }
  }
  for (; i < count; ++i) assign_values(twins[i].tied(), wave(i));
}

/// What the arrays of an isogeny's scratch must hold.
struct IsogenyLimits {
  std::size_t targets;
  std::size_t babies;
};

/// Over half the kernel's points (t_s, y_s), and each up to a factor common to both twins:
/// entry 0 is the products of t_s and of y_s, and entry 1 + i those of y t_s + t y_s and of
/// y t_s - t y_s, for target i at (t, y).
template <Field F>
class KernelProducts {
 public:
  void carve(Carver& carver, IsogenyLimits most) {
    carver.take(products_, 1 + most.targets);
    carver.take(factors_, 1 + most.targets);
  }

  void start(std::size_t targets) {
    size_ = 1 + targets;
    empty_ = true;
  }

  /// Where the caller puts the next factors: entry 0 as they are, and the others as (u, v) for the
  /// factors u + v and u - v.
  Twins<F>* factors() { return factors_; }

  /// Multiplies the factors in, in the lanes whose kernel has them.
  ISOSIMD_NOINLINE void include(const Condition<F::lanes>& belongs) {
    if (!belongs.always) {
      for (std::size_t i = 0; i < size_; ++i) {
        conditional_assign(~belongs.mask, factors_[i].plus, F::one());
        conditional_assign(~belongs.mask, factors_[i].minus, i == 0 ? F::one() : F::zero());
      }
    }
    Twins<F>* const products = products_;
    const Twins<F>* const factors = factors_;
    if (std::exchange(empty_, false)) {
      products[0] = factors[0];
      for (std::size_t i = 1; i < size_; ++i) {
        products[i].plus = factors[i].plus + factors[i].minus;
        products[i].minus = factors[i].plus - factors[i].minus;
      }
      return;
    }
    assign_together(products[0].tied(), products[0].plus * factors[0].plus,
                    products[0].minus * factors[0].minus);
    assign_twins(products + 1, size_ - 1, [&](std::size_t i) {
      const auto& [u, v] = factors[1 + i];
      return Wave{products[1 + i].plus * (u + v), products[1 + i].minus * (u - v)};
    });
  }

  Twins<F>* products() { return products_; }

 private:
  std::size_t size_ = 0;
  bool empty_ = true;
  Twins<F>* products_ = nullptr;
  Twins<F>* factors_ = nullptr;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
