/// \file
/// What `Fp` and the expression evaluator ask of a kernel.
#pragma once

#include <concepts>
#include <cstddef>
#include <isosimd/field/bound.hpp>
#include <isosimd/field/mask.hpp>
#include <isosimd/field/prime.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A kernel is stateless. Its elements are in Montgomery form with R = 2^montgomery_bits, and
/// all-zero bytes are zero. A result may alias any operand. The evaluator keeps every call within
/// `limits`, and holds an `Environment` open around all but `add`, `subtract` and the moves.
/// A kernel may add `zero_lanes(x)`, if it can test for zero faster than by `read`.
template <class K>
concept FieldKernel = requires(typename K::Element& r, const typename K::Element& x,
                               typename K::Wide& wide, const Mask<K::lanes>& mask, std::size_t lane,
                               const Residue<typename K::Prime>& value) {
  typename K::Environment;
  { K::montgomery_bits } -> std::convertible_to<int>;
  { K::limits } -> std::convertible_to<Limits>;

  // Sums. subtract<B>(r, x, y) adds to x a stand-in for -y, whose bound is negated(B).
  { K::negated(K::limits.reduced) } -> std::same_as<Bound>;
  K::add(r, x, x);
  K::template subtract<K::limits.reduced>(r, x, x);
  K::carry(r, x);                               // to weight one, keeping the value
  K::template shrink<K::limits.reduced>(r, x);  // from the given bound to the reduced one

  // Products. `multiply`, `square` and `reduce` divide by R, and give reduced results.
  K::multiply(r, x, x);
  K::square(r, x);
  K::product(wide, x, x);
  K::add_product(wide, x, x);
  K::reduce(r, wide);  // may overwrite `wide`

  // Moves. `write` is constexpr and takes a value below p; `read` gives one.
  K::select(r, mask, x, x);
  K::copy_lane(r, lane, x, lane);
  K::write(r, lane, value);
  { K::read(x, lane) } -> std::same_as<Residue<typename K::Prime>>;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
