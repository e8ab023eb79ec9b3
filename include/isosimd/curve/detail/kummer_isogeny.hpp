/// \file
/// Isogenies of degree 2, 3 and 4 on x-coordinates, without regard to twists.
#pragma once

#include <isosimd/curve/point.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `formula::Isogeny` for points and curves that are not packed.
template <unsigned Degree, Field F>
class KummerIsogeny {
 public:
  ISOSIMD_NOINLINE void generate(const Point<F>& kernel, Curve<F>& codomain) {
    PackedCurve<Pair<F>> curve;
    map_.generate(packed(kernel), curve);
    curve.constants.unpack(codomain.c24, codomain.a24);
  }

  ISOSIMD_NOINLINE void push(Point<F>& p) const {
    Pair<F> pair = packed(p);
    map_.push(pair);
    pair.unpack(p.x, p.z);
  }

 private:
  formula::Isogeny<Degree, Pair<F>> map_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
