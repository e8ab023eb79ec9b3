/// \file
/// A fixed sequence of points on a public curve over Fp2. Each lane goes through it at its own
/// pace.
#pragma once

#include <isosimd/detail/curve/multiples.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Field F>
class PointSearch {
  using Mask = typename F::Mask;

 public:
  explicit PointSearch(const F& a) : a_(a) {}

  /// In each `wanted` lane, `point` becomes the next make_point(candidate) that lies on the curve
  /// and whose y is not zero. Returns the lanes that had one left.
  template <class MakePoint>
  Mask next_vartime(Point<F>& point, const Mask& wanted, MakePoint make_point) {
    return first_with_symbol(wanted, true, [&](const F& candidate, const Mask& pending) {
      conditional_assign(pending, point, make_point(candidate));
      return y_squared(point, a_);
    });
  }

  /// The first candidate that is no square, in every lane.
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
  /// The candidates fill a square of this side. A search that keeps one in three of the points on
  /// the curve runs out with probability 2^-269.
  static constexpr std::size_t side = 32;

  /// The square lies far from zero, since every small norm is a square modulo some smooth p + 1.
  [[nodiscard]] F candidates() const {
    static const F corner = F::from_integer(31'415'926'535, 27'182'818'284);
    std::array<typename F::Bytes, F::lanes> bytes{};
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      bytes[lane][0] = static_cast<std::uint8_t>(tried_[lane] % side);
      bytes[lane][bytes[lane].size() / 2] = static_cast<std::uint8_t>(tried_[lane] / side);
    }
    return corner + F::from_bytes_masked(bytes).value;
  }

  /// Advances each wanted lane until value(candidates, pending lanes) is a square other than zero,
  /// or is none. Symbols are computed one lane at a time, so a lane that is done costs little.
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
        if (found[lane] != 0 || tried_[lane] == side * side) pending[lane] = 0;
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
