// Isogenies between products with known answers, in the form that tests/pari/kani.gp prints.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/curve/theta.hpp>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "support/vectors.hpp"

namespace test {

inline constexpr char kani_prime[] = "1329396649860689392659217891983359999";
struct KaniPrime : isosimd::Prime<kani_prime> {};

/// Lane i has record i, and the records repeat if there are more lanes. All must have the same n
/// and the same kind of generators. A field has a word for each of the two curves.
template <class F>
struct KaniCases {
  using Mask = typename F::Mask;
  using ProductPoint = isosimd::ProductPoint<F>;

  std::span<const support::Record> records;

  [[nodiscard]] std::size_t n() const { return static_cast<std::size_t>(records[0].number("n")); }
  [[nodiscard]] isosimd::Torsion torsion() const {
    return records[0].number("extra_torsion") == 1 ? isosimd::Torsion::extra
                                                   : isosimd::Torsion::exact;
  }
  [[nodiscard]] Mask flag(const std::string& name) const {
    return lanes_where([&](const auto& record) { return record.has(name) && record.number(name); });
  }
  [[nodiscard]] isosimd::CurveProduct<F> curves(const std::string& name) const {
    return {component(name, 0).x, component(name, 1).x};
  }
  [[nodiscard]] ProductPoint point(const std::string& name) const {
    return {component(name, 0), component(name, 1)};
  }
  [[nodiscard]] isosimd::ProductGenerators<F> generators() const {
    return {point("T1"), point("T2")};
  }

  /// The lanes in which the curves and the images of X1, X2 and X3 are the expected ones. If a
  /// record is not `ordered`, its factors may come in either order.
  [[nodiscard]] Mask agree(const isosimd::CurveProduct<F>& codomain,
                           std::span<const ProductPoint, 3> images) const {
    const auto expected = curves("codomain");
    Mask straight = equal(codomain.first, expected.first) & equal(codomain.second, expected.second);
    Mask crossed = equal(codomain.first, expected.second) & equal(codomain.second, expected.first);
    for (std::size_t i = 0; i < 3; ++i) {
      const ProductPoint known = point("image" + std::to_string(i + 1));
      straight =
          straight & same(images[i].first, known.first) & same(images[i].second, known.second);
      crossed = crossed & same(images[i].first, known.second) & same(images[i].second, known.first);
    }
    return straight | (crossed & ~flag("ordered"));
  }

  static Mask same(const isosimd::Point<F>& p, const isosimd::Point<F>& q) {
    return equal(p.x * q.z, p.z * q.x) & ~(is_zero(p.x) & is_zero(p.z));
  }

 private:
  template <class Holds>
  [[nodiscard]] Mask lanes_where(Holds holds) const {
    return Mask::from_words([&](std::size_t lane) {
      return holds(records[lane % records.size()]) ? ~std::uint64_t{0} : 0;
    });
  }

  /// A word is an element's bytes, or "-" for the identity. An absent field reads as the identity.
  [[nodiscard]] isosimd::Point<F> component(const std::string& name, std::size_t side) const {
    const auto word = [&](const support::Record& record) {
      std::array<std::string, 2> words{"-", "-"};
      if (record.has(name)) std::istringstream(record.text(name)) >> words[0] >> words[1];
      return words.at(side);
    };
    std::array<typename F::Bytes, F::lanes> bytes{};
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      const std::string hex = word(records[lane % records.size()]);
      if (hex != "-") std::ranges::copy(support::unhex(hex), bytes[lane].begin());
    }
    isosimd::Point<F> p(F::from_bytes(bytes).value());
    conditional_assign(lanes_where([&](const auto& record) { return word(record) == "-"; }), p,
                       isosimd::Point<F>(F::one(), F::zero()));
    return p;
  }
};

/// Checks the verdict and the results of each lane, with passengers and without.
template <class F>
void check_lanes(const KaniCases<F>& cases) {
  CAPTURE(F::name(), cases.records[0].text("reason"));
  const auto valid = cases.flag("valid");
  const auto domain = cases.curves("domain");

  // X1 and X2 lie on the axes, so only X3 has a difference.
  std::vector points{cases.point("X3"), cases.point("X1"), cases.point("X2")};
  const std::vector differences{cases.point("X3_minus_T1")};
  const auto image = isosimd::product_isogeny(domain, cases.generators(), cases.n(),
                                              cases.torsion(), points, differences);
  std::ranges::rotate(points, points.begin() + 1);
  CHECK(declassify(image.valid) == declassify(valid));
  CHECK(declassify(~valid | cases.agree(image.codomain, std::span(points).template first<3>()))
            .all());

  if (cases.torsion() == isosimd::Torsion::exact) return;
  const auto first =
      isosimd::first_factor(domain, cases.generators(), isosimd::theta_strategy(cases.n()));
  CHECK(declassify(first.valid & ~valid).none());
  CHECK(declassify(~first.valid & valid & cases.flag("ordered")).none());
  CHECK(declassify(equal(first.value, select(first.valid, image.codomain.first, F::zero()))).all());
}

/// Checks every record. Those with the same kind of chain share the lanes, valid or not.
template <class F>
void check_records(std::vector<support::Record> records) {
  const auto kind = [](const support::Record& record) {
    return std::pair(record.number("n"), record.number("extra_torsion"));
  };
  std::ranges::sort(records, {}, kind);
  for (std::span<const support::Record> rest = records; !rest.empty();) {
    REQUIRE(rest[0].text("p") == kani_prime);
    std::size_t size = 1;
    while (size < std::min(F::lanes, rest.size()) && kind(rest[size]) == kind(rest[0])) ++size;
    check_lanes(KaniCases<F>{rest.first(size)});
    rest = rest.subspan(size);
  }
}

}  // namespace test
