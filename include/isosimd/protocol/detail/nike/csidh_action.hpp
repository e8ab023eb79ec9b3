/// \file
/// The CSIDH group action across lanes.
#pragma once

#include <isosimd/protocol/detail/nike/csidh_batching.hpp>
#include <isosimd/protocol/detail/nike/csidh_key_space.hpp>
#include <isosimd/protocol/detail/nike/walk_state.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class Space, class Batching, class Observer = Unobserved>
struct CsidhAction {
  using KeySpace = Space;
  /// Enters the hedged seed, so that two batching methods never share their randomness.
  static constexpr std::uint64_t variant = std::same_as<Batching, Combined>     ? 0
                                           : std::same_as<Batching, ExtraDummy> ? 1
                                                                                : 2;

  /// SIMBA (Meyer, Campos and Reith, 2019): the rounds cycle through `subsets` interleaved subsets
  /// of the primes. After `cycles` cycles, each round takes all unfinished primes. With optimal
  /// strategies, these values need fewer operations than the published 3 subsets and 8 cycles, or 5
  /// and 11 without dummies.
  static constexpr std::size_t subsets = 2;
  static constexpr std::size_t cycles = Space::dummy_free ? 7 : 3;

  /// Each prime gets exactly as many isogenies as its bound, in every lane. The only public facts
  /// are which kernel points were the identity, and the counters that follow from that.
  template <Field F, Field Single>
  class Walk : public WalkState<F, Observer> {
    static constexpr std::size_t lanes = F::lanes;
    static constexpr BatchingRules rules = batching_rules<Batching>(lanes, Space::dummy_free);
    using typename WalkState<F, Observer>::Primes;

   public:
    Walk(const Seed& seed, Group group, std::uint64_t phase = 0)
        : WalkState<F, Observer>(Space::size, Space::size - 1, seed, group, phase) {
      remaining.fill(Space::bounds);
      this->round.expects_dummies = !Space::dummy_free;
    }

    void run(std::size_t first_round = 0) {
      for (std::size_t round = first_round; plan_round(round) || round < subsets * cycles;
           ++round) {
        if (this->step_count == 0) continue;
        this->run_round([&](std::size_t step, const Mask<lanes>& finite) {
          return decide(this->indices[step], finite);
        });
      }
      if constexpr (lanes > 1) {
        // Single calls compute what is left. That depends on the public counters alone.
        this->template finish_in_single_calls<Walk<Single, Single>>(
            [&](std::size_t lane) { return std::ranges::max(remaining[lane]) > 0; },
            [&](auto& tail, std::size_t lane) {
              tail.remaining[0] = remaining[lane];
              tail.run(subsets * cycles);
            });
      }
    }

    /// How many isogenies each lane has yet to compute for each prime. These counts are public.
    std::array<std::array<std::uint8_t, Space::size>, lanes> remaining{};

   private:
    /// Whether the lanes go on with this prime together, or leave it to single calls.
    [[nodiscard]] bool stays_in_batch(std::size_t index) const {
      const auto finished =
          std::ranges::count_if(remaining, [&](const auto& lane) { return lane[index] == 0; });
      return static_cast<std::size_t>(finished) <= rules.most_finished &&
             !(rules.stops_at_bound && taken_[index] == Space::bounds[index]) &&
             rules.batches(Primes::all()[index].value, lanes);
    }

    /// Lists the round's steps, and returns whether there are any.
    bool plan_round(std::size_t round) {
      const std::size_t stride = round < subsets * cycles ? subsets : 1;

      for (std::size_t index = round % stride; index < Space::size; index += stride) {
        if (!stays_in_batch(index)) continue;
        this->add_step(index, {Degree<lanes>::first_of(Primes::all().subspan(index, 1)),
                               Mask<lanes>::from_words([&](std::size_t lane) {
                                 return exponent_sign(this->exponents[lane][index]);
                               })});
      }
      return this->step_count > 0;
    }

    Decision<lanes> decide(std::size_t index, const Mask<lanes>& finite) {
      // A random point on the curve or on its twist gives the identity as its kernel point of order
      // l with probability 1 / l, whatever the key.
      const auto has_kernel = declassify(finite);
      std::size_t idle = 0;
      auto advances = lanes_where<lanes>([&](std::size_t lane) {
        const bool gains = has_lane(has_kernel, lane) && remaining[lane][index] > 0;
        idle += gains ? 0 : 1;
        return gains;
      });

      Decision<lanes> decision;
      decision.computes = idle <= rules.most_idle;
      decision.dummy_free = Space::dummy_free;
      if (!decision.computes) advances.reset();
      taken_[index] += decision.computes ? 1 : 0;
      decision.applies = Mask<lanes>::from_words([&](std::size_t lane) -> std::uint64_t {
        if (!has_lane(advances, lane)) return 0;
        --remaining[lane][index];
        std::uint8_t& exponent = this->exponents[lane][index];
        const std::uint64_t is_real = Space::dummy_free ? ~std::uint64_t{0} : ~zero_mask(exponent);
        spend_exponent(exponent, is_real);
        return is_real;
      });
      Observer::step(index, finite, advances, decision);
      return decision;
    }

    std::array<std::size_t, Space::size> taken_{};
  };
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
