/// \file
/// The search for a basis of E[n], on a supersingular curve or on its twist.
#pragma once

#include <isosimd/curve/detail/differences.hpp>
#include <isosimd/curve/detail/pairing_values.hpp>
#include <isosimd/curve/detail/point_search.hpp>
#include <isosimd/curve/detail/prime_parts.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Each prime of n is settled by itself. P takes that prime's part from the first candidate in
/// which it has full order, and Q from the first later one in which it is independent of P's.
///
/// A generator starts as the whole of the first candidate that suits it for any prime. Each part
/// that it still lacks is then added to it. The unsuitable part may stay: its multiple of prime
/// order is the identity or a multiple of P's, so the sum is as suitable as the new part. Waiting
/// for one candidate that suits all primes would take several times as many candidates.
template <Field F>
class BasisSearch {
  using Mask = typename F::Mask;

 public:
  /// The order has at least one factor. Times the cofactor, it is p + 1, or p - 1 on the twist.
  BasisSearch(const F& a, PrimeFactors order, PublicInteger cofactor, bool on_twist)
      : a_(a),
        curve_(Curve<F>::from_coefficient(a)),
        order_(order),
        cofactor_(std::move(cofactor)),
        on_twist_(on_twist),
        search_(a),
        progress_(order.size()) {}

  ISOSIMD_NOINLINE Masked<Basis<F>> run_vartime() {
    Mask wanted = ~is_singular(curve_);
    Mask valid;
    for (std::size_t round = 0; any(wanted); ++round) {
      sort_primes(wanted);
      wanted = use_candidate(next_candidate(round, wanted));
      Mask is_done = wanted;
      for (const Progress& prime : progress_) is_done = is_done & prime.has_q;
      valid = valid | is_done;
      wanted = wanted & ~is_done;
    }
    return masked(basis_through(p_, q_, a_), valid);
  }

 private:
  /// How far the search has come for one prime.
  struct Progress {
    Mask has_p;
    Mask has_q;
    Point<F> lowest_of_p;  ///< the multiple of P that has this prime order
  };

  static bool any(const Mask& lanes) { return declassify(lanes).any(); }

  /// A prime is open while some wanted lane lacks its part of Q.
  void sort_primes(const Mask& wanted) {
    open_.clear();
    settled_.clear();
    open_places_.clear();
    for (std::size_t i = 0; i < order_.size(); ++i) {
      const bool is_open = any(wanted & ~progress_[i].has_q);
      (is_open ? open_ : settled_).push_back(order_[i]);
      if (is_open) open_places_.push_back(i);
    }
  }

  /// Sets `candidate_`, and returns the wanted lanes that still had one.
  ///
  /// For an even n, the first two suit P and Q at the prime 2, by 2-descent. The Tate pairing of X
  /// with (r, 0) is trivial exactly if x(X) - r is a square, so Legendre symbols tell which point
  /// of order 2 is a multiple of X before any multiplication. x(P) must not be a square. x(Q) must
  /// be one, and x(Q) - r must not. On the twist, squares and non-squares change places.
  ISOSIMD_NOINLINE Mask next_candidate(std::size_t round, const Mask& wanted) {
    const auto next = [&](auto make_point) {
      return search_.next_vartime(candidate_, wanted, on_twist_, make_point);
    };
    const auto non_square = [](const F& x) -> F {
      return F(square(x)) * PointSearch<F>::non_square();
    };
    if (order_[0].prime != 2 || round > 1) return next([](const F& x) { return Point<F>(x); });
    if (round == 0) {
      return next([&](const F& x) { return Point<F>(on_twist_ ? F(square(x)) : non_square(x)); });
    }
    // r is a square, and for x = r (t + 1)^2 / (t - 1)^2, x - r is a square times t. The twist
    // takes r - x.
    const F two = F::one() + F::one();
    const F twice_r = sqrt((a_ + two) * (a_ - two)) - a_;
    return next([&](const F& x) {
      const F t = non_square(x);
      const auto [plus, minus] = together(square(t + F::one()), square(t - F::one()));
      return Point<F>{twice_r * (on_twist_ ? F(minus - plus) : F(plus)), minus + minus};
    });
  }

  /// Gives P and Q the parts of the candidate that suit them. Returns the wanted lanes whose curve
  /// may still be supersingular.
  ISOSIMD_NOINLINE Mask use_candidate(Mask wanted) {
    candidate_ = times_cofactor(candidate_, cofactor_, curve_);
    open_part_ = times_factors(candidate_, settled_, curve_);
    const auto lowest = lowest_multiples(open_part_, open_, curve_);
    wanted = wanted & is_identity(times_power(lowest[0], {open_[0].prime, 1}, curve_));

    Mask had_p;
    Mask had_q;
    for (const Progress& prime : progress_) {
      had_p = had_p | prime.has_p;
      had_q = had_q | prime.has_q;
    }
    for (std::size_t i = 0; i < open_.size(); ++i) {
      Progress& prime = progress_[open_places_[i]];
      const Mask is_full = wanted & ~prime.has_q & ~is_zero(lowest[i].z);
      Mask suits_p = is_full & ~prime.has_p;
      Mask suits_q = is_full & prime.has_p;
      if (open_[i].prime == 2) {
        suits_p = suits_p & ~is_zero(lowest[i].x);
        suits_q = suits_q & is_zero(lowest[i].x);
        wanted = suits_p | suits_q;
      } else if (any(suits_q)) {
        suits_q = suits_q & are_independent(prime.lowest_of_p, lowest[i], open_[i].prime);
      }
      conditional_assign(suits_p & ~had_p, p_, candidate_);
      conditional_assign(suits_q & ~had_q, q_, candidate_);
      add_part(open_[i], suits_p & had_p, suits_q & had_q);
      conditional_assign(suits_p, prime.lowest_of_p, lowest[i]);
      prime.has_p = prime.has_p | suits_p;
      prime.has_q = prime.has_q | suits_q;
    }
    return wanted;
  }

  /// Adds or subtracts the candidate's part for one open factor: to P in some lanes, and to Q in
  /// others.
  ISOSIMD_NOINLINE void add_part(PrimePower factor, const Mask& to_p, const Mask& to_q) {
    if (!any(to_p | to_q)) return;
    const Point<F> part =
        times_cofactor(open_part_, product_of(open_) / product_of({&factor, 1}), curve_);
    Point<F> generator = q_;
    conditional_assign(to_p, generator, p_);
    generator = Point<F>(basis_through(generator, part, a_).difference);
    conditional_assign(to_p, p_, generator);
    conditional_assign(to_q, q_, generator);
  }

  /// Whether two points of odd prime order l are independent. Up to about l = 128, listing P's
  /// multiples is cheaper than a pairing.
  [[nodiscard]] ISOSIMD_NOINLINE Mask are_independent(const Point<F>& p, const Point<F>& q,
                                                      std::uint32_t l) const {
    if (l > 128) {
      const auto pairing = weil_pairing(pair_of(basis_through(p, q, a_), a_), a_, PublicInteger(l));
      return pairing.valid & ~equal(pairing.value, F::one());
    }
    Mask dependent = have_same_x(p, q);
    Point<F> before = p;
    Point<F> multiple = doubled(p, curve_);
    for (std::size_t n = 2; n <= l / 2; ++n) {
      dependent = dependent | have_same_x(multiple, q);
      before = std::exchange(multiple, differential_sum(multiple, p, before));
    }
    return ~dependent;
  }

  F a_;
  Curve<F> curve_;
  PrimeFactors order_;
  PublicInteger cofactor_;
  bool on_twist_;
  PointSearch<F> search_;
  SecretVector<Progress> progress_;  ///< for each factor of the order
  PrimePowers open_;
  PrimePowers settled_;
  SecretVector<std::size_t> open_places_;  ///< where each of `open_` stands in the order
  Point<F> candidate_;
  Point<F> open_part_;  ///< the candidate without the settled primes
  Point<F> p_;
  Point<F> q_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
