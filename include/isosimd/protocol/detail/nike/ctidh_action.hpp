/// \file
/// The CTIDH group action across lanes (Banegas, Bernstein, Campos, Chou, Lange, Meyer, Smith and
/// Sotáková, 2021).
#pragma once

#include <isosimd/protocol/detail/nike/ctidh_key_space.hpp>
#include <isosimd/protocol/detail/nike/walk_state.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class Space, class Observer = Unobserved>
struct CtidhAction {
  using KeySpace = Space;
  static constexpr std::uint64_t variant = 0;

  /// Each prime batch gets exactly as many successful steps as its bound, in every lane. A step's
  /// prime, its sign and whether it is a dummy are secret, and differ between lanes. Only its
  /// success is public. The lanes run together until so few are busy that single calls are faster.
  template <Field F, Field Single>
  class Walk : public WalkState<F, Observer> {
    static constexpr std::size_t lanes = F::lanes;
    using typename WalkState<F, Observer>::Primes;

   public:
    Walk(const Seed& seed, Group group, std::uint64_t phase = 0)
        : WalkState<F, Observer>(Space::batches.size(), Space::last_used_prime, seed, group,
                                 phase) {
      for (auto& lane : remaining) {
        for (std::size_t i = 0; i < lane.size(); ++i) lane[i] = Space::batches[i].bound;
      }
    }

    void run() {
      const auto is_busy = [&](std::size_t lane) { return std::ranges::max(remaining[lane]) > 0; };
      while (!this->is_mostly_idle(is_busy)) {
        plan_round();
        this->run_round([&](std::size_t step, const Mask<lanes>& finite) {
          return decide(this->indices[step], this->steps[step].degree, finite);
        });
      }
      if constexpr (lanes > 1) {
        this->template finish_in_single_calls<Walk<Single, Single>>(
            is_busy, [&](auto& tail, std::size_t lane) {
              tail.remaining[0] = remaining[lane];
              tail.run();
            });
      }
    }

    /// How many successful steps each lane still needs in each prime batch. These are public.
    std::array<std::array<std::size_t, Space::batches.size()>, lanes> remaining{};

   private:
    /// Lists a step for each prime batch that some lane has not finished.
    void plan_round() {
      for (std::size_t index = 0; index < Space::batches.size(); ++index) {
        bool unfinished = false;
        for (const auto& lane : remaining) unfinished = unfinished || lane[index] > 0;
        if (unfinished) this->add_step(index, pick_step(Space::batches[index]));
      }
    }

    /// Picks, in each lane, the smallest prime whose exponent is not zero. If all are zero, the
    /// step is a dummy on the smallest prime.
    [[nodiscard]] Step<lanes> pick_step(const PrimeBatch& batch) const {
      Step<lanes> step{Degree<lanes>::first_of(Primes::all().subspan(batch.first, batch.size)), {}};
      step.negative = Mask<lanes>::from_words([&](std::size_t lane) {
        std::uint64_t negative = 0;
        for (std::size_t i = batch.size; i-- > 0;) {
          const std::uint8_t exponent = this->exponents[lane][batch.first + i];
          const std::uint64_t done = zero_mask(exponent);
          step.degree.picks[lane] = choose(done, step.degree.picks[lane], std::uint64_t{1} << i);
          negative = choose(done, negative, exponent_sign(exponent));
        }
        return negative;
      });
      return step;
    }

    /// A kernel point of order l differs from the identity with probability 1 - 1 / l, which would
    /// reveal l. So a step must also win a coin toss, with probability (1 - 1 / l_min) / (1 - 1 /
    /// l) to within 2^-63. It then succeeds with probability 1 - 1 / l_min for every l of the prime
    /// batch.
    Mask<lanes> toss_coins(const Degree<lanes>& degree) {
      const std::uint64_t least = degree.candidates.front().value;
      std::array<std::uint64_t, lanes> thresholds{};
      for (std::size_t i = 0; i < degree.candidates.size(); ++i) {
        const std::uint64_t l = degree.candidates[i].value;
        const auto threshold =
            static_cast<std::uint64_t>((DoubleWord{(least - 1) * l} << 63) / (least * (l - 1)));
        for (std::size_t lane = 0; lane < lanes; ++lane)
          thresholds[lane] |= threshold & degree.picked(lane, i);
      }
      const auto coins = this->random.words();
      return Mask<lanes>::from_words(
          [&](std::size_t lane) { return less_mask(coins[lane] >> 1, thresholds[lane]); });
    }

    Decision<lanes> decide(std::size_t index, const Degree<lanes>& degree,
                           const Mask<lanes>& finite) {
      const auto succeeds = declassify(finite & toss_coins(degree));
      const auto advances = lanes_where<lanes>(
          [&](std::size_t lane) { return has_lane(succeeds, lane) && remaining[lane][index] > 0; });
      Decision<lanes> decision;
      decision.applies = Mask<lanes>::from_words([&](std::size_t lane) -> std::uint64_t {
        if (!has_lane(advances, lane)) return 0;
        --remaining[lane][index];
        std::uint64_t is_real = 0;
        for (std::size_t i = 0; i < degree.candidates.size(); ++i) {
          std::uint8_t& exponent = this->exponents[lane][Space::batches[index].first + i];
          const std::uint64_t spends = degree.picked(lane, i) & ~zero_mask(exponent);
          spend_exponent(exponent, spends);
          is_real |= spends;
        }
        return is_real;
      });
      decision.computes = advances.any();
      Observer::step(index, finite, advances, decision);
      return decision;
    }
  };
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
