/// \file
/// The three-point ladder on a public basis that is known in advance.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/invariants.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Keeps (x + 1) / (x - 1) for each [2^i]Q, so a step costs 3M + 2S in place of 7M + 4S
/// (Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez, 2018). Every lane has one basis.
template <Field F, std::size_t Bits>
class FixedLadder {
 public:
  ISOSIMD_NOINLINE FixedLadder(const Basis<F>& basis, const F& a)
      : start_{{{basis.p, F::one()}, {basis.difference, F::one()}}} {
    const auto curve = Curve<F>::from_coefficient(a);
    std::vector<F> denominators(Bits);
    Point<F> q{basis.q, F::one()};
    for (std::size_t i = 0; i < Bits; ++i, double_into(q, q, curve)) {
      ratios_[i] = q.x + q.z;
      denominators[i] = q.x - q.z;
      is_one_[i] = is_zero(denominators[i]).words()[0] != 0;
    }
    invert_all(std::span(denominators));
    for (std::size_t i = 0; i < Bits; ++i) ratios_[i] *= denominators[i];
  }

  /// As `three_point_ladder`, for at most `Bits` bits.
  [[nodiscard]] ISOSIMD_NOINLINE Point<F> operator()(const Scalars<F::lanes>& scalars,
                                                     std::size_t bits = Bits) const {
    Workspace<std::array<Point<F>, 2>> points(start_);
    Cursor cursor{this};
    run_ladder(cursor, (*points)[0], (*points)[1], scalars, bits);
    return (*points)[0];
  }

 private:
  struct Cursor {
    const FixedLadder* ladder;
    std::size_t bit = 0;

    ISOSIMD_NOINLINE void step(Point<F>& other, const Point<F>& difference) {
      const std::size_t i = bit++;
      if (ladder->is_one_[i]) {  // x(P + T) x(P - T) = 1 if x(T) = 1.
        other = {difference.z, difference.x};
        return;
      }
      const auto u = lazy(other.x + other.z);
      const F v = ladder->ratios_[i] * (other.x - other.z);
      const auto [plus, minus] = values_of(addition::squared(u, v));
      assign_values(std::tie(other.x, other.z),
                    addition::scaled(difference.x, difference.z, plus, minus));
    }
  };

  std::array<Point<F>, 2> start_;
  std::array<F, Bits> ratios_;
  std::array<bool, Bits> is_one_{};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
