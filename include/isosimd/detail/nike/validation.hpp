/// \file
/// Validates encoded public keys, one per lane.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/detail/core/workspace.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/detail/nike/coefficient.hpp>
#include <isosimd/detail/odd/supersingular.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether the modulus of F is prime. The first call for a set of one's own tests it.
template <Field F>
bool is_sound_set() {
  if constexpr (is_proven_prime<typename F::Prime>) {
    return true;
  } else {
    static const bool verdict = [] {
      bool prime = false;
      run_and_wipe<F>([&] { prime = has_prime_modulus<F>(); });
      return prime;
    }();
    return verdict;
  }
}

/// Each lane's fault, if it has one. Sound lanes are rewritten in the Montgomery format.
template <Field F>
ISOSIMD_NOINLINE std::array<std::optional<Error>, F::lanes> validate_lanes(
    std::array<typename F::Bytes, F::lanes>& bytes, bool plain) {
  using P = typename F::Prime;
  std::array<std::optional<Error>, F::lanes> faults;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    if (words_less_mask(words_from_bytes<P::value.size()>(bytes[lane]), P::value) == 0) {
      faults[lane] = Error::not_canonical;
      bytes[lane] = {};
    }
    if (plain) make_montgomery<P>(bytes[lane]);
  }

  // A faulty lane carries on as the base curve, A = 0.
  F a = import_coefficients<F>(bytes);
  const auto singular = equal(square(a), F::template power_of_two<2>());
  conditional_assign(singular, a, F::zero());
  auto supersingular = Workspace<SupersingularityTest<F>>()->run(a);
  if constexpr (SmallPrimes<P>::twos > 2) {
    // Some supersingular curves then have three points of order 2, and no action reaches those.
    supersingular &= declassify(~is_square(square(a) - F::template power_of_two<2>()));
  }

  const auto singular_lanes = declassify(singular);
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    if (has_lane(singular_lanes, lane)) faults[lane] = Error::singular_curve;
    if (!has_lane(supersingular, lane)) faults[lane] = Error::not_supersingular;
  }
  return faults;
}

/// The same for one key, in a frame of its own.
template <Field F>
std::optional<Error> validate_one(typename F::Bytes& bytes, bool plain) {
  if (!is_sound_set<F>()) return Error::composite_modulus;
  std::optional<Error> fault;
  run_and_wipe<F>([&] {
    std::array<typename F::Bytes, 1> lanes{bytes};
    fault = validate_lanes<F>(lanes, plain)[0];
    bytes = lanes[0];
  });
  return fault;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
