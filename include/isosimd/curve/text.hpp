/// \file
/// How points, curves and integers print. With field/text.hpp, `<<` and `to_string` take each of
/// these, and a `Masked` one. Printing takes variable time, and makes its values public.
///
/// - `FullPoint` and `CurvePoint`: `(3*i + 2 : 5 : 1)` as in Sage. The identity is `(0 : 1 : 0)`.
/// - `Point`: `(3*i + 2 : 1)`. The identity is `(1 : 0)`.
/// - `Affine` and `Coordinates`: `(3, 5)`, or `none`.
/// - `Basis`: `(x(P), x(Q), x(P - Q))`.
/// - `Curve` and `WeierstrassCurve`: `y^2 = x^3 + (3*i+2)*x^2 + x`, as in Sage.
/// - `Integers`: `16`.
///
/// A lane that holds no point prints as `(0 : 0 : 0)` or `(0 : 0)`.
#pragma once

#include <isosimd/curve/detail/writers.hpp>

#include <iosfwd>

namespace isosimd::inline ISOSIMD_TARGET {

/// \cond
ISOSIMD_REFUSE("to print this, include <isosimd/field/text.hpp>",
               detail::Refused operator<<(std::ostream&, detail::WritableOperand));
ISOSIMD_REFUSE("to print this, include <isosimd/field/text.hpp>",
               detail::Refused to_string(detail::WritableOperand, ...));
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
