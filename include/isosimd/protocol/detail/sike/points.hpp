/// \file
/// SIKE's bases as bytes and as field elements, and the checks on a ciphertext's points.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/chain_steps.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/protocol/detail/sike/keys.hpp>
#include <isosimd/protocol/detail/sike/one_core.hpp>
#include <isosimd/protocol/sike/parameters.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// A string of bytes for each lane.
template <std::size_t N>
using Inputs = Scalars<N>;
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

/// Tests whether P and Q both have order 3^e, and generate the 3^e-torsion. They generate it if
/// their multiples of order 3 are neither equal nor opposite. The test is split into functions that
/// are not inlined, to limit its use of the stack.
template <Field F>
class TorsionTest {
  using Steps = ChainSteps<3, F>;

 public:
  ISOSIMD_NOINLINE TorsionTest(const Basis<F>& basis, const F& a)
      : curve_(unit_curve(a)), points_{{{basis.p, F::one()}, {basis.q, F::one()}}} {}

  template <class Variant>
  typename F::Mask passes(std::size_t exponent) {
    VariantTraits<Variant>::triple_both(points_, curve_, exponent - 1);
    return Steps::suits_first_step(points_[0], curve_, exponent) &
           Steps::suits_first_step(points_[1], curve_, exponent) &
           ~have_same_x(points_[0], points_[1]);
  }

 private:
  Curve<F> curve_;
  std::array<Point<F>, 2> points_;
};

/// Reads the basis and recovers its curve. Returns the lanes that pass those checks which need no
/// scalar multiplication.
template <class Params, Field F>
ISOSIMD_NOINLINE typename F::Mask decode_ciphertexts(Basis<F>& basis, F& a,
                                                     const Inputs<F::lanes>& ciphertexts) {
  const auto canonical = decode(basis, ciphertexts);
  a = basis.coefficient();
  if constexpr (Params::e2 % 2 == 0) return canonical;
  return canonical & is_square(a + F::one() + F::one()) & is_square(a - F::one() - F::one());
}

template <class Params, Field F>
ISOSIMD_NOINLINE void replace_basis(const typename F::Mask& lanes, Basis<F>& basis, F& a) {
  Basis<F> fallback;
  load_basis<Params, 3>(fallback);
  conditional_assign(lanes, basis.p, fallback.p);
  conditional_assign(lanes, basis.q, fallback.q);
  conditional_assign(lanes, basis.difference, fallback.difference);
  conditional_assign(lanes, a, F::from_integer(starting_coefficient));
}

/// Reads each ciphertext's points and recovers their curve. Returns the lanes that pass the checks
/// of PQCrypto-SIDH 3.5.1. The other lanes get the parameter set's own basis, so that no secret
/// scalar is applied to a degenerate point (De Feo et al., "SIKE Channels", 2022). That is why the
/// checks come first, although the isogeny chain computes multiples that could replace those of P.
template <class Params, class Variant, Field F>
typename F::Mask checked_basis(Basis<F>& basis, F& a, const Inputs<F::lanes>& ciphertexts) {
  auto valid = decode_ciphertexts<Params>(basis, a, ciphertexts);
  valid = valid & Workspace<TorsionTest<F>>(basis, a)->template passes<Variant>(Params::e3);
  replace_basis<Params>(~valid, basis, a);
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
