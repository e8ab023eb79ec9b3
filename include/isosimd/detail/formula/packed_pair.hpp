/// \file
/// Two points of a side-by-side field as one value in its host's lanes. A formula that takes any
/// kind of point runs on both at once, and moves nothing in or out between its products.
#pragma once

#include <isosimd/detail/expression/packed.hpp>
#include <isosimd/field/fp.hpp>
#include <isosimd/field/predicates.hpp>

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Four ways hold both coordinates of two points.
template <class F>
concept PacksTwoPoints = F::ways >= 4 && F::ways % 2 == 0;

template <class G, int Side>
using PairHalf = Half<G, Side, KernelOf<G>::limits.reduced, ElementOf<G>>;

/// Pairs of values in the lanes of G: the coordinates of points, or the results of a wave.
template <class G>
class PackedPair {
  G lanes_{Unset{}};

 public:
  PairHalf<G, 0> x{{}, Access::limbs(lanes_)};
  PairHalf<G, 1> z{{}, Access::limbs(lanes_)};

  PackedPair() = default;
  // The halves go on referring to this object's lanes.
  PackedPair(const PackedPair& other) : lanes_(other.lanes_) {}
  PackedPair& operator=(const PackedPair& other) {
    lanes_ = other.lanes_;
    return *this;
  }
  ~PackedPair() = default;

  /// Becomes the pairs (x0, z0) and (x1, z1), of a field that borrows G's lanes.
  template <class F>
  ISOSIMD_NOINLINE void pack(const F& x0, const F& z0, const F& x1, const F& z1) {
    for (std::size_t part = 0; part < PrimeParts<G>::count; ++part) {
      PrimeParts<F>::Kernel::to_host(PrimeParts<G>::of(x.limbs_, part),
                                     ways<const F>({&x0, &z0, &x1, &z1}, part));
    }
  }

  template <class F>
  ISOSIMD_NOINLINE void unpack(F& x0, F& z0, F& x1, F& z1) const {
    for (std::size_t part = 0; part < PrimeParts<G>::count; ++part) {
      PrimeParts<F>::Kernel::from_host(ways<F>({&x0, &z0, &x1, &z1}, part),
                                       PrimeParts<G>::of(x.limbs_, part));
    }
  }

  template <std::size_t Side>
  [[nodiscard]] const auto& get() const {
    return std::get<Side>(std::tie(x, z));
  }

  friend void conditional_assign(const Mask<1>& mask, PackedPair& p, const PackedPair& q) {
    conditional_assign(in_every_lane(mask), p.lanes_, q.lanes_);
  }

  friend void conditional_swap(const Mask<1>& mask, PackedPair& p, PackedPair& q) {
    conditional_swap(in_every_lane(mask), p.lanes_, q.lanes_);
  }

 private:
  static typename G::Mask in_every_lane(const Mask<1>& mask) {
    return G::Mask::from_words([&](std::size_t) { return mask.words()[0]; });
  }

  /// Lanes beyond the fourth repeat the first four.
  template <class F>
  static auto ways(const std::array<F*, 4>& values, std::size_t part) {
    using Parts = PrimeParts<std::remove_const_t<F>>;
    std::array<decltype(&Parts::of(Access::limbs(*values[0]), 0)), G::lanes> limbs{};
    for (std::size_t way = 0; way < G::lanes; ++way) {
      limbs[way] = &Parts::of(Access::limbs(*values[way % 4]), part);
    }
    return limbs;
  }
};

/// The constants (c24, a24) of each point's curve.
template <class G>
struct PackedCurve {
  explicit PackedCurve(const PackedPair<G>& constants) : c24(constants.x), a24(constants.z) {}

  const PairHalf<G, 0>& c24;
  const PairHalf<G, 1>& a24;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

template <class G>
struct std::tuple_size<isosimd::detail::PackedPair<G>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t Side, class G>
struct std::tuple_element<Side, isosimd::detail::PackedPair<G>>
    : std::type_identity<const isosimd::detail::PairHalf<G, int{Side}>> {};
