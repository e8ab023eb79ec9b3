/// \file
/// Validates encoded public keys, one per lane.
#pragma once

#include <array>
#include <cstddef>
#include <isosimd/core/secret.hpp>
#include <isosimd/curve/odd/supersingular.hpp>
#include <isosimd/protocol/nike/format.hpp>
#include <optional>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Each lane's fault, if it has one. Sound lanes are rewritten in the Montgomery format.
template <Field F>
ISOSIMD_NOINLINE std::array<std::optional<Error>, F::lanes> validate_lanes(
    std::array<typename F::Bytes, F::lanes>& bytes, Format format) {
  using P = typename F::Prime;
  std::array<std::optional<Error>, F::lanes> faults;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    if (words_less_mask(words_from_bytes<P::value.size()>(bytes[lane]), P::value) == 0) {
      faults[lane] = Error::not_canonical;
      bytes[lane] = {};
    }
    reformat<P>(bytes[lane], format, Format::montgomery);
  }

  // A faulty lane carries on as the base curve, A = 0.
  F a = import_coefficients<F>(bytes);
  const auto singular = equal(square(a), F::template power_of_two<2>());
  conditional_assign(singular, a, F::zero());
  const auto supersingular = Workspace<SupersingularityTest<F>>()->run(a);

  const auto singular_lanes = declassify(singular);
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    if (singular_lanes[lane]) faults[lane] = Error::singular_curve;
    if (!supersingular[lane]) faults[lane] = Error::not_supersingular;
  }
  return faults;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
