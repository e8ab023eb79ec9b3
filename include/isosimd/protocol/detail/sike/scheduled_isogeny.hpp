/// \file
/// One of SIKE's secret isogenies on several cores, ladders included.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/curve/detail/scheduled_steps.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/protocol/detail/sike/one_core.hpp>
#include <isosimd/protocol/detail/sike/points.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// A schedule for the isogeny of degree L^e, and the public values that its second ladder needs.
///
/// With n = L^j, that ladder computes [n](P + [k]Q) as [n]P + [k mod L^(e - j)][n]Q, which takes
/// fewer steps (Cervantes-Vázquez, Ochoa-Jiménez and Rodríguez-Henríquez, 2022).
template <class Params, unsigned L, Field F>
class ScheduledIsogeny {
  using Steps = ChainSteps<L, F>;
  static constexpr std::size_t exponent = chain_exponent<Params, L>;
  static constexpr std::size_t bits = scalar_bits<Params, L>;
  /// Large enough for twice any divisor of L^e.
  using Scalar = Words<words_for(int{bits} + 2)>;

 public:
  static constexpr std::size_t steps = Steps::count(exponent);

  /// A schedule with two ladders suits only the parameter set's own basis.
  explicit ScheduledIsogeny(Schedule schedule) : schedule_(std::move(schedule)) {
    if (schedule_.shape().two_ladders && steps > 1) {
      prepare_short_ladder(steps - schedule_.strategy().splits()[0]);
    }
  }

  /// Sets the results of `isogeny`.
  ISOSIMD_NOINLINE void run(SecretIsogeny<F>& isogeny, const Scalars<F::lanes>& scalars,
                            Threads threads) const {
    const auto start = [&](std::size_t point) {
      if (point + 1 < steps) return short_ladder(scalars);
      find_kernel<Params, L>(isogeny, scalars);
      return isogeny.kernel;
    };
    const CurveShape shape = start_at_domain(isogeny);
    ScheduledChain<L, F, decltype(start)> chain(isogeny.codomain, exponent, isogeny.passengers,
                                                start, shape);
    isogeny.valid = chain.run(schedule_, threads, isogeny.codomain);
  }

 private:
  ISOSIMD_NOINLINE void prepare_short_ladder(std::size_t skipped_steps) {
    Basis<F> basis;
    load_basis<Params, L>(basis);
    const F a = F::from_integer(starting_coefficient);
    const auto curve = Curve<F>::from_coefficient(a);
    const std::array x{&basis.p, &basis.q, &basis.difference};
    std::array<F, 3> z;
    for (std::size_t i = 0; i < 3; ++i) {
      Point<F> point{*x[i], F::one()};
      Steps::multiply(point, curve, skipped_steps);
      *x[i] = point.x;
      z[i] = point.z;
    }
    invert_all(std::span(z));
    for (std::size_t i = 0; i < 3; ++i) *x[i] *= z[i];
    short_ladder_.emplace(basis, a);

    for (std::size_t i = skipped_steps * (L == 2 ? 2 : 1); i < exponent; ++i) {
      scale_words(short_order_, L);
    }
  }

  /// The scalar modulo the short basis's order, by long division in constant time.
  void reduce(std::span<std::uint8_t> result, std::span<const std::uint8_t> scalar) const {
    Scalar remainder{};
    for (std::size_t i = bits; i-- > 0;) {
      scale_words(remainder, 2, (std::uint64_t{scalar[i / 8]} >> (i % 8)) & 1);
      subtract_if_possible(remainder, short_order_);
    }
    words_to_bytes(result, remainder);
  }

  [[nodiscard]] ISOSIMD_NOINLINE Point<F> short_ladder(const Scalars<F::lanes>& scalars) const {
    const auto order_bits = static_cast<std::size_t>(bit_length_vartime(short_order_));
    if constexpr (L == 2) {
      return (**short_ladder_)(scalars, order_bits - 1);
    } else {
      std::array<SecretBytes<sizeof(Scalar)>, F::lanes> remainders;
      Scalars<F::lanes> reduced;
      for (std::size_t lane = 0; lane < F::lanes; ++lane) {
        reduce(remainders[lane], scalars[lane]);
        reduced[lane] = remainders[lane];
      }
      return (**short_ladder_)(reduced, order_bits);
    }
  }

  Schedule schedule_;
  std::optional<Workspace<FixedLadder<F, bits>>> short_ladder_;
  Scalar short_order_{1};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
