// The laws that tie bases, points with y, pairings and logarithms together.
#pragma once

#include <isosimd/curve/coordinates.hpp>
#include <isosimd/curve/torsion.hpp>

#include <catch2/catch.hpp>
#include <tuple>

namespace test {

using namespace isosimd;

template <class Mask>
bool all(const Mask& mask) {
  return declassify(mask).all();
}

/// first + step * lane, modulo n. An element of F must have at least eight bytes.
template <class F>
Integers<F> progression(std::uint64_t first, std::uint64_t step, std::uint64_t n) {
  Integers<F> k;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    detail::words_to_bytes(std::span(k.bytes[lane]).first(8),
                           detail::Words<1>{(first + step * lane) % n});
  }
  return k;
}

/// On E[n], for n = L^e below 2^16 and a curve with (p + 1)^2 points. Returns its basis and n.
template <unsigned L, class F>
std::tuple<FullPoint<F>, FullPoint<F>, std::uint64_t> check_pairing_laws(const F& a,
                                                                         std::size_t e) {
  CAPTURE(L, e);
  std::uint64_t n = 1;
  for (std::size_t i = 0; i < e; ++i) n *= L;
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis_vartime<L>(a, e).value;
  const auto [p, q, is_lifted] = lift_basis(basis, a);
  REQUIRE(all(is_lifted & has_order<L>(p.x_only(), e, curve) & has_order<L>(q.x_only(), e, curve)));

  // Frobenius is -p, so the Tate pairing is the Weil pairing to the power -(p + 1) / n.
  const F weil = weil_pairing<L>(basis, a, e);
  CHECK(all(equal(pow(weil, n), F::one()) & ~equal(pow(weil, n / L), F::one())));
  CHECK(all(
      equal(weil * weil_pairing<L>(Basis<F>{basis.q, basis.p, basis.difference}, a, e), F::one())));
  CHECK(all(equal(tate_pairing<L>(basis, a, e) * pow(weil, (detail::characteristic<F>() + 1) / n),
                  F::one())));

  const auto m = progression<F>(n - 1, 1, n);
  const auto k = progression<F>(n / 2, 5, n);
  const auto r = point_sum(multiple(p, m.scalars(), 16, a), multiple(q, k.scalars(), 16, a), a);
  const auto found = coordinates<L>(r, p, q, a, e);
  CHECK(all(found.valid));
  CHECK(found.of_p.bytes == m.bytes);
  CHECK(found.of_q.bytes == k.bytes);
  const auto logarithm = discrete_log<L>(pow(weil, n - 1), weil, e);
  CHECK(all(logarithm.valid));
  CHECK(logarithm.value.bytes == progression<F>(n - 1, 0, n).bytes);
  return {p, q, n};
}

}  // namespace test
