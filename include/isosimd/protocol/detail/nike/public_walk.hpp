/// \file
/// The group action for public exponents, in variable time and without dummies.
#pragma once

#include <isosimd/protocol/detail/nike/walk_state.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A round has a step only for the primes that some lane still needs. Neighbouring primes share a
/// step, each in its own lanes, if no lane needs two of them.
template <Field F, Field Single, class Observer = Unobserved>
class PublicWalk : public WalkState<F, Observer, std::int32_t> {
  static constexpr std::size_t lanes = F::lanes;
  using State = WalkState<F, Observer, std::int32_t>;
  using typename State::Primes;
  using LaneSet = std::bitset<lanes>;

 public:
  PublicWalk(const Seed& seed, Group group, std::uint64_t phase = 0)
      : State(Primes::count, Primes::count - 1, seed, group, phase) {
    this->round.expects_dummies = lanes > 1;
  }

  void run() {
    const auto is_busy = [&](std::size_t lane) {
      return std::ranges::any_of(this->exponents[lane], [](std::int32_t e) { return e != 0; });
    };
    while (!this->is_mostly_idle(is_busy)) {
      plan_round();
      this->run_round(
          [&](std::size_t step, const Mask<lanes>& finite) { return decide(step, finite); });
    }
    if constexpr (lanes > 1) {
      this->template finish_in_single_calls<PublicWalk<Single, Single, Observer>>(
          is_busy, [](auto& tail, std::size_t /*lane*/) { tail.run(); });
    }
  }

 private:
  /// The most consecutive primes that one step may span. Each prime in the span adds a little to
  /// the step's cost, even if no lane needs it.
  static constexpr std::size_t widest_step = 16;

  [[nodiscard]] LaneSet needing(std::size_t prime) const {
    return lanes_where<lanes>([&](std::size_t lane) { return this->exponents[lane][prime] != 0; });
  }

  void plan_round() {
    for (std::size_t first = 0; first < Primes::count; ++first) {
      LaneSet taken = needing(first);
      if (taken.none()) continue;
      std::size_t last = first;
      for (std::size_t next = first + 1;
           next < std::min(Primes::count, first + widest_step) && (needing(next) & taken).none();
           ++next) {
        if (needing(next).any()) last = next;
        taken |= needing(next);
      }
      this->add_step(first, step_on(first, last));
      first = last;
    }
  }

  [[nodiscard]] Step<lanes> step_on(std::size_t first, std::size_t last) const {
    Step<lanes> step{Degree<lanes>::first_of(Primes::all().subspan(first, last - first + 1)), {}};
    step.negative = Mask<lanes>::from_words([&](std::size_t lane) {
      std::size_t prime = last;
      while (prime > first && this->exponents[lane][prime] == 0) --prime;
      step.degree.picks[lane] = std::uint64_t{1} << (prime - first);
      return mask_from_bit(this->exponents[lane][prime] < 0 ? 1 : 0);
    });
    return step;
  }

  Decision<lanes> decide(std::size_t step, const Mask<lanes>& finite) {
    const LaneSet has_kernel = declassify(finite);
    const LaneSet advances = lanes_where<lanes>([&](std::size_t lane) {
      const auto pick = bit_length_vartime(this->steps[step].degree.picks[lane]) - 1;
      std::int32_t& exponent =
          this->exponents[lane][this->indices[step] + static_cast<std::size_t>(pick)];
      if (exponent == 0 || !has_lane(has_kernel, lane)) return false;
      exponent += exponent < 0 ? 1 : -1;
      return true;
    });
    const Decision<lanes> decision{.computes = advances.any(),
                                   .applies = Mask<lanes>::from_words([&](std::size_t lane) {
                                     return mask_from_bit(has_lane(advances, lane) ? 1 : 0);
                                   }),
                                   .dummy_free = advances == has_kernel};
    Observer::step(this->indices[step], finite, advances, decision);
    return decision;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
