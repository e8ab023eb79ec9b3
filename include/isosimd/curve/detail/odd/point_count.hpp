/// \file
/// Decides for certain whether public curves over a small prime have p + 1 points.
#pragma once

#include <isosimd/curve/detail/odd/even_part.hpp>
#include <isosimd/curve/detail/odd/multiplier.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A point of order l, on the curve or its twist, shows that l divides the number of points. Once
/// the product of such primes exceeds 4 sqrt(p), Hasse's bound leaves only p + 1. A point P for
/// which [p + 1]P is not the identity shows that the curve is ordinary. So the answer is certain,
/// and the larger primes alone nearly always give it (Banegas and others, "CTIDH", 2021). The
/// object is scratch, and belongs on the heap.
template <Field F>
class PointCountTest {
  using P = typename F::Prime;
  using Primes = SmallPrimes<P>;
  using LaneSet = std::bitset<F::lanes>;

 public:
  /// The lanes in which y^2 = x^3 + a x^2 + x is supersingular. No lane may be singular.
  ISOSIMD_NOINLINE LaneSet run(const F& a) {
    curve_ = Curve<F>::from_coefficient(a);
    undecided_.set();
    supersingular_.reset();
    evidence_.fill({});

    const std::span<const SmallPrime> primes = Primes::all();
    std::size_t ignored = primes.size() - first_attempt_size();
    for (std::uint64_t x = 2; undecided_.any(); ++x, ignored = 0) {
      stack_[0] = {F::from_integer(x), F::one()};
      if constexpr (Primes::twos > 2) examine_even_part(stack_[0]);
      clear_even_part<F>(std::array{stack_.data()}, curve_);
      multiplier_.multiply(std::array{stack_.data()}, primes.first(ignored), curve_);
      examine(stack_.data(), primes.subspan(ignored));
    }
    return supersingular_;
  }

 private:
  /// The distinct primes known to divide one curve's number of points.
  struct Evidence {
    std::array<bool, Primes::count> seen{};
    std::size_t count = 0;
    int twos = 0;
    Words<P::value.size()> product{1};

    void add(const SmallPrime& prime) {
      const auto index = static_cast<std::size_t>(&prime - Primes::all().data());
      if (seen[index]) return;
      seen[index] = true;
      ++count;
      scale_words(product, prime.value);
    }

    /// Whether the known divisor exceeds 4 sqrt(p). (p + 1) / 4 does for every p above 256.
    [[nodiscard]] bool suffices() const {
      return bit_length_vartime(product) + twos > (P::bits + 1) / 2 + 2 ||
             (count == Primes::count && twos + 2 >= Primes::twos);
    }
  };

  /// How many of the largest primes the first point is tested for: enough to suffice, and three
  /// more in case the point's order lacks some.
  static std::size_t first_attempt_size() {
    Evidence best;
    std::size_t size = 0;
    while (!best.suffices() && size < Primes::count)
      best.add(Primes::all()[Primes::count - ++size]);
    return std::min(size + 3, Primes::count);
  }

  /// If a multiple of the point has order exactly 2^j, then 2^j divides the number of points.
  ISOSIMD_NOINLINE void examine_even_part(Point<F> point) {
    multiplier_.multiply(std::array{&point}, Primes::all(), curve_);
    LaneSet reached_identity;
    for (int twos = 0; twos <= Primes::twos; ++twos, point = doubled(point, curve_)) {
      const LaneSet reaches_identity = identity_lanes(point) & ~reached_identity;
      for (std::size_t lane = 0; lane < F::lanes; ++lane) {
        if (has_lane(reaches_identity, lane))
          evidence_[lane].twos = std::max(evidence_[lane].twos, twos);
      }
      reached_identity |= reaches_identity;
    }
  }

  /// `PrimeMultiplier` never returns (0 : 0), so z = 0 means the identity.
  static LaneSet identity_lanes(const Point<F>& point) { return declassify(is_zero(point.z)); }

  /// Finds which of `primes` divide the point's order, by a product tree that takes the larger
  /// primes first and stops when every lane is decided. On a supersingular curve, the order of
  /// *point divides the product of `primes`. The entries above `point` are scratch.
  ISOSIMD_NOINLINE void examine(Point<F>* point, std::span<const SmallPrime> primes) {
    if (primes.size() == 1) return examine_leaf(*point, primes.front());
    const auto smaller = primes.first(primes.size() / 2);
    const auto larger = primes.subspan(smaller.size());
    point[1] = point[0];
    multiplier_.multiply(std::array{point + 1}, smaller, curve_);
    examine(point + 1, larger);
    if (undecided_.none()) return;
    multiplier_.multiply(std::array{point}, larger, curve_);
    examine(point, smaller);
  }

  /// The first leaf, that of the largest prime, checks that the order divides p + 1. At any later
  /// leaf, a point other than the identity then has exactly that prime as its order.
  ISOSIMD_NOINLINE void examine_leaf(Point<F>& point, const SmallPrime& prime) {
    const LaneSet finite = ~identity_lanes(point);
    if (&prime == &Primes::all().back()) {
      multiplier_.multiply(std::array{&point}, std::span(&prime, 1), curve_);
      undecided_ &= identity_lanes(point);
    }
    supersingular_ |= lanes_where<F::lanes>([&](std::size_t lane) {
      if (!has_lane(undecided_, lane)) return false;
      if (has_lane(finite, lane)) evidence_[lane].add(prime);
      return evidence_[lane].suffices();
    });
    undecided_ &= ~supersingular_;
  }

  Curve<F> curve_;
  LaneSet undecided_;
  LaneSet supersingular_;
  std::array<Evidence, F::lanes> evidence_;
  std::array<Point<F>, std::size_t(std::bit_width(Primes::count)) + 1> stack_;
  PrimeMultiplier<F> multiplier_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
