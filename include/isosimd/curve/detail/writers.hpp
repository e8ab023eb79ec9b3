/// \file
/// The text of one lane of a point, a curve or an integer. curve/text.hpp lists the formats.
#pragma once

#include <isosimd/curve/affine.hpp>
#include <isosimd/curve/coordinates.hpp>
#include <isosimd/curve/curve_point.hpp>
#include <isosimd/curve/integers.hpp>
#include <isosimd/curve/weierstrass.hpp>
#include <isosimd/field/detail/element_writer.hpp>

#include <cstddef>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Converts from what could print. The real `<<` takes its operand exactly, and is the better
/// match.
struct WritableOperand {
  template <WritableCompound T>
  WritableOperand(const T&);  // NOLINT: it stands for the operand
};

template <class F>
struct LanesOf {
  static constexpr std::size_t lanes = F::lanes;
};

/// The parts in round brackets, with a separator between them.
template <class First, class... Rest>
std::string tuple_text(std::size_t lane, const char* separator, const First& first,
                       const Rest&... rest) {
  std::string text = "(" + Writer<First>::text(first, lane);
  (text.append(separator).append(Writer<Rest>::text(rest, lane)), ...);
  return text + ")";
}

/// " + 6*x" or " + (3*i+2)*x", as Sage writes a term of a curve's equation.
template <Field F>
std::string term_text(const F& coefficient, std::size_t lane, const std::string& monomial) {
  std::string text = lane_text(coefficient, lane);
  if (text == "0") return "";
  if (std::erase(text, ' ') > 0) text = "(" + text + ")";
  if (monomial.empty()) return " + " + text;
  return " + " + (text == "1" ? "" : text + "*") + monomial;
}

// A point is scaled so that its last nonzero coordinate is one, as Sage does.

template <Field F>
struct Writer<Point<F>> : LanesOf<F> {
  static std::string text(const Point<F>& p, std::size_t lane) {
    const F scale = inverse(select(is_zero(p.z), p.x, p.z));
    return tuple_text(lane, " : ", F(p.x * scale), F(p.z * scale));
  }
};

template <Field F>
struct Writer<FullPoint<F>> : LanesOf<F> {
  static std::string text(const FullPoint<F>& p, std::size_t lane) {
    const F scale = inverse(select(is_zero(p.z), select(is_zero(p.y), p.x, p.y), p.z));
    return tuple_text(lane, " : ", F(p.x * scale), F(p.y * scale), F(p.z * scale));
  }
};

template <Field F>
struct Writer<CurvePoint<F>> : Writer<FullPoint<F>> {};

template <Field F>
struct Writer<Affine<F>> : LanesOf<F> {
  static std::string text(const Affine<F>& p, std::size_t lane) {
    return text_if_valid(p.valid, lane, tuple_text(lane, ", ", p.x, p.y));
  }
};

template <Field F>
struct Writer<Basis<F>> : LanesOf<F> {
  static std::string text(const Basis<F>& basis, std::size_t lane) {
    return tuple_text(lane, ", ", basis.p, basis.q, basis.difference);
  }
};

template <Field F>
struct Writer<Curve<F>> : LanesOf<F> {
  static std::string text(const Curve<F>& curve, std::size_t lane) {
    return "y^2 = x^3" + term_text(curve.coefficient(), lane, "x^2") + " + x";
  }
};

template <Field F>
struct Writer<WeierstrassCurve<F>> : LanesOf<F> {
  static std::string text(const WeierstrassCurve<F>& curve, std::size_t lane) {
    return "y^2 = x^3" + term_text(curve.a4, lane, "x") + term_text(curve.a6, lane, "");
  }
};

template <Field F>
struct Writer<Integers<F>> : LanesOf<F> {
  static std::string text(const Integers<F>& n, std::size_t lane) {
    const typename F::Bytes bytes = declassify(n.bytes[lane]);
    PublicInteger value;
    import_bits(value, bytes.begin(), bytes.end(), 8, false);
    return value.str();
  }
};

template <Field F>
struct Writer<Coordinates<F>> : LanesOf<F> {
  static std::string text(const Coordinates<F>& found, std::size_t lane) {
    return text_if_valid(found.valid, lane, tuple_text(lane, ", ", found.of_p, found.of_q));
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
