/// \file
/// A fixed sequence of candidate points on a public curve over Fp2. Each lane has its own position
/// in the sequence, so its result does not depend on the other lanes.
#pragma once

#include <isosimd/curve/detail/multiples.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Field F>
class PointSearch {
  using Mask = typename F::Mask;

 public:
  explicit PointSearch(const F& a) : a_(a) {}

  /// In each `wanted` lane, `point` becomes the next make_point(candidate) that lies on the curve,
  /// or else on its twist, and whose y is not zero. Returns the lanes that found one before the
  /// candidates ran out.
  template <class MakePoint>
  Mask next_vartime(Point<F>& point, const Mask& wanted, bool on_twist, MakePoint make_point) {
    return first_with_symbol(wanted, !on_twist, [&](const F& candidate, const Mask& pending) {
      conditional_assign(pending, point, make_point(candidate));
      return y_squared(point, a_);
    });
  }

  /// The first candidate that is not a square, in every lane.
  static const F& non_square() {
    static const F value = [] {
      F last;
      PointSearch(F::zero()).first_with_symbol(
          Mask::all(), false, [&](const F& candidate, const Mask&) { return last = candidate; });
      return last;
    }();
    return value;
  }

 private:
  /// The candidates are c + m + n i, for a constant c and all m and n below this. A search that
  /// accepts one in three of the points on the curve runs out with probability 2^-269.
  static constexpr std::size_t grid_size = 32;

  /// Each lane's next candidate. The constant is far from zero, since for some primes with a smooth
  /// p + 1, every small norm is a square.
  [[nodiscard]] F candidates() const {
    static const F corner = F::from_integer(31'415'926'535, 27'182'818'284);
    std::array<typename F::Bytes, F::lanes> bytes{};
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      bytes[lane][0] = static_cast<std::uint8_t>(tried_[lane] % grid_size);
      bytes[lane][bytes[lane].size() / 2] = static_cast<std::uint8_t>(tried_[lane] / grid_size);
    }
    return corner + F::from_bytes_masked(bytes).value;
  }

  /// Advances each wanted lane until value(candidates, pending lanes) is a nonzero square, or a
  /// non-square if `wants_square` is false. Legendre symbols are computed one lane at a time, so a
  /// lane that is done costs little.
  template <class Value>
  Mask first_with_symbol(const Mask& wanted, bool wants_square, Value value) {
    using OneLane = Fp<typename F::Prime, Lanes<1>>;
    std::array<std::uint64_t, F::lanes> pending = declassify(wanted.words());
    std::array<std::uint64_t, F::lanes> found{};
    const auto mask_of = [](const auto& words) {
      return Mask::from_words([&](std::size_t lane) { return words[lane]; });
    };
    for (;;) {
      std::uint64_t any = 0;
      for (std::size_t lane = 0; lane < F::lanes; ++lane) {
        if (found[lane] != 0 || tried_[lane] == grid_size * grid_size) pending[lane] = 0;
        any |= pending[lane];
      }
      if (any == 0) return mask_of(found);

      const auto norms = norm(value(candidates(), mask_of(pending)));
      for (std::size_t lane = 0; lane < F::lanes; ++lane) {
        if (pending[lane] == 0) continue;
        const OneLane own = OneLane::broadcast(norms, lane);
        const auto suits = wants_square ? is_square(own) & ~is_zero(own) : ~is_square(own);
        found[lane] = declassify(suits.words()[0]);
        ++tried_[lane];
      }
    }
  }

  F a_;
  std::array<std::size_t, F::lanes> tried_{};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
