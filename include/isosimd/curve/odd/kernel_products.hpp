/// \file
/// The products over an isogeny's kernel from which Vélu's formulas make the images.
#pragma once

#include <cstddef>
#include <isosimd/curve/odd/degree.hpp>
#include <isosimd/curve/odd/forms.hpp>
#include <isosimd/curve/point.hpp>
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

/// twins[i] = the two expressions in the tuple make(i), for each i below `count`. With four ways,
/// two indices run at once.
template <Field F, class Make>
void assign_twins(Twins<F>* twins, std::size_t count, Make make) {
  std::size_t i = 0;
  if constexpr (F::ways >= 4) {
    for (; i + 2 <= count; i += 2) {
      auto [a, b] = make(i);
      auto [c, d] = make(i + 1);
      assign_together(std::tuple_cat(twins[i].tied(), twins[i + 1].tied()), std::move(a),
                      std::move(b), std::move(c), std::move(d));
    }
  }
  for (; i < count; ++i) {
    auto [a, b] = make(i);
    assign_together(twins[i].tied(), std::move(a), std::move(b));
  }
}

/// Over half the kernel's points (t_s, y_s), and each up to a factor common to both twins:
/// entry 0 is the products of t_s and of y_s, and entry 1 + i those of y t_s + t y_s and of
/// y t_s - t y_s, for target i at (t, y).
template <Field F>
class KernelProducts {
 public:
  void start(std::size_t targets) {
    size_ = 1 + targets;
    empty_ = true;
    for (auto* scratch : {&products_, &factors_}) make_room(*scratch, size_);
  }

  /// Where the caller puts the next factors: entry 0 as they are, and the others as (u, v) for the
  /// factors u + v and u - v.
  Twins<F>* factors() { return factors_.data(); }

  /// Multiplies the factors in, in the lanes whose kernel has them.
  ISOSIMD_NOINLINE void include(const Condition<F::lanes>& belongs) {
    if (!belongs.always) {
      for (std::size_t i = 0; i < size_; ++i) {
        conditional_assign(~belongs.mask, factors_[i].plus, F::one());
        conditional_assign(~belongs.mask, factors_[i].minus, i == 0 ? F::one() : F::zero());
      }
    }
    Twins<F>* const products = products_.data();
    const Twins<F>* const factors = factors_.data();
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
      return std::tuple(products[1 + i].plus * (u + v), products[1 + i].minus * (u - v));
    });
  }

  Twins<F>* products() { return products_.data(); }

 private:
  std::size_t size_ = 0;
  bool empty_ = true;
  SecretVector<Twins<F>> products_;
  SecretVector<Twins<F>> factors_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
