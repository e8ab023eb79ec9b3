/// \file
/// SIKE's bases as bytes and as field elements, and the checks on a ciphertext's points.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/chain_steps.hpp>
#include <isosimd/protocol/sike/keys.hpp>
#include <isosimd/protocol/sike/parameters.hpp>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// A string of bytes for each lane.
template <std::size_t N>
using Inputs = std::array<std::span<const std::uint8_t>, N>;
template <std::size_t N>
using Outputs = std::array<std::span<std::uint8_t>, N>;

/// The parameter set's basis of the L-power torsion, encoded like a public key.
template <class Params, unsigned L>
inline constexpr auto encoded_basis = [] {
  typename PublicKey<Params>::Bytes bytes{};
  for (std::size_t first = 0;
       const std::string_view text : L == 2 ? Params::basis2 : Params::basis3) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char c = text[text.size() - 1 - i];
      bytes[first + i / 2] |=
          static_cast<std::uint8_t>((c <= '9' ? c - '0' : c - 'a' + 10) << (i % 2 * 4));
    }
    first += Sizes<Params>::coordinate;
  }
  return bytes;
}();

/// Reads the three elements that each input starts with. Returns the lanes that were canonical.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask decode(Basis<F>& basis, const Inputs<F::lanes>& inputs) {
  auto canonical = F::Mask::all();
  for (std::size_t first = 0; F* const x : {&basis.p, &basis.q, &basis.difference}) {
    std::array<typename F::Bytes, F::lanes> bytes;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      std::copy_n(&inputs[lane][first], bytes[lane].size(), bytes[lane].begin());
    }
    const Masked<F> element = F::from_bytes_masked(bytes);
    *x = element.value;
    canonical = canonical & element.valid;
    first += bytes[0].size();
  }
  return canonical;
}

template <class Params, unsigned L, Field F>
void load_basis(Basis<F>& basis) {
  Inputs<F::lanes> inputs;
  inputs.fill(encoded_basis<Params, L>);
  decode(basis, inputs);
}

/// Whether P and Q both have order 3^exponent, and together generate that torsion. They do if their
/// multiples of order 3 are neither equal nor opposite.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask generates_torsion(const Basis<F>& basis, const F& a,
                                                    std::size_t exponent) {
  using Steps = ChainSteps<3, F>;
  struct State {
    Curve<F> curve;
    std::array<Point<F>, 2> points;
  };
  Workspace<State> state;
  auto& curve = state->curve = Curve<F>::from_coefficient(a);
  auto& points = state->points;
  points[0] = {basis.p, F::one()};
  points[1] = {basis.q, F::one()};
  if constexpr (F::ways >= 4) {
    const auto point = [&](std::size_t i) -> Point<F>& { return points[i]; };
    auto both = gathered_points<F, 2>(point);
    Steps::multiply(both,
                    gathered_curves<F, 2>([&](std::size_t) -> const Curve<F>& { return curve; }),
                    exponent - 1);
    scatter_points<F, 2>(both, point);
  } else {
    for (Point<F>& point : points) Steps::multiply(point, curve, exponent - 1);
  }
  const Steps steps(exponent, 0);
  return steps.suits_first_step(points[0], curve) & steps.suits_first_step(points[1], curve) &
         ~equal(points[0].x * points[1].z, points[1].x * points[0].z);
}

/// Reads each ciphertext's points and recovers their curve. Returns the lanes that pass the checks
/// of PQCrypto-SIDH 3.5.1. The others get the parameter set's own basis, so that no secret scalar
/// meets a degenerate point (De Feo et al., "SIKE Channels", 2022).
template <class Params, Field F>
ISOSIMD_NOINLINE typename F::Mask checked_basis(Basis<F>& basis, F& a,
                                                const Inputs<F::lanes>& ciphertexts) {
  auto valid = decode(basis, ciphertexts);
  a = basis.coefficient();
  valid = valid & generates_torsion(basis, a, Params::e3);
  if constexpr (Params::e2 % 2 == 1) {
    valid = valid & is_square(a + F::one() + F::one()) & is_square(a - F::one() - F::one());
  }
  Workspace<Basis<F>> fallback;
  load_basis<Params, 3>(*fallback);
  conditional_assign(~valid, basis.p, fallback->p);
  conditional_assign(~valid, basis.q, fallback->q);
  conditional_assign(~valid, basis.difference, fallback->difference);
  conditional_assign(~valid, a, F::from_integer(starting_coefficient));
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
