// The description of a level for checks.hpp, and the check of its fixed basis.
#pragma once

#include <isosimd/simd/shake.hpp>

#include <array>
#include <string>

#include "checks.hpp"
#include "instances.hpp"

namespace test::sqisign {

template <class Params>
Level level_of(int number) {
  using Scheme = isosimd::Sqisign<Params>;
  using F = isosimd::Fp<typename Params::Prime, isosimd::Lanes<1>>;
  const auto bytes_of = [](const F& x) {
    const auto bytes = x.lane(0);
    return Bytes(bytes.begin(), bytes.end());
  };
  return {number,
          Scheme::lanes,
          Params::chain_length,
          Params::challenge_bits / 8,
          bytes_of(-F::one()),
          bytes_of(sqrt(F::from_integer(2))),
          Scheme::examine,
          Scheme::examine_batch,
          Scheme::check_key,
          Scheme::check_signature};
}

/// A hash of x(P), x(Q) and x(P - Q) for the key whose coefficient is zero. No signer makes that
/// key, so the tests have no signature of their own for it.
template <class Params>
std::string digest_of_basis_at_zero() {
  using F = isosimd::Fp2<isosimd::Fp<typename Params::Prime, isosimd::Lanes<1>>>;
  isosimd::detail::sqisign::HintedBasis<Params, F> basis;
  basis.find(F::zero(), {{{true, 9}}}, Params::challenge_bits + 2, F::Mask::all());
  std::array<F, 3> coordinates;
  basis.make_affine(coordinates);
  isosimd::Shake256 hash;
  for (const F& x : coordinates) hash.absorb(x.lane(0));
  std::array<std::uint8_t, 16> digest{};
  hash.squeeze(digest);
  return support::hex(digest);
}

}  // namespace test::sqisign
