/// \file
/// The three kinds of storage for a `Packed<F, N>`, and the choice between them. Each has a
/// `Backend`, the `cost` of a product, and functions that pack and unpack elements of F.
#pragma once

#include <isosimd/field/detail/backend/packed/backends.hpp>
#include <isosimd/field/detail/packed/separate.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class F, std::size_t N>
using WaySources = std::array<const ElementOf<F>*, N>;

/// A way whose pointer is null is not unpacked.
template <class F, std::size_t N>
using WayDestinations = std::array<ElementOf<F>*, N>;

/// Stores the ways as N elements of F.
template <class F, std::size_t N>
struct SeparateWays {
  using Backend = SeparateBackend<F, N>;
  using Element = typename Backend::Element;

  /// The cost of multiplying or squaring all N ways, where one product in one lane costs 100. In a
  /// side-by-side Fp2, a few products get two lanes each, which is faster.
  static constexpr int cost(bool squares) {
    if (HasBase<F> && 2 * N <= F::ways) return squares ? 46 : 72;
    const int rounds{(N + F::ways - 1) / F::ways};
    return rounds * (F::ways == 1 ? (squares ? 78 : 100) : (squares ? 86 : 112));
  }

  static void pack(Element& value, const WaySources<F, N>& sources) {
    for (std::size_t way = 0; way < N; ++way) copy_limbs(value.part[way], *sources[way]);
  }

  static void unpack(const WayDestinations<F, N>& destinations, const Element& value) {
    for (std::size_t way = 0; way < N; ++way) {
      if (destinations[way] != nullptr) copy_limbs(*destinations[way], value.part[way]);
    }
  }

  /// x becomes y in the lanes of mask_of(way).
  template <class MaskOf>
  static void assign(MaskOf mask_of, Element& x, const Element& y) {
    for (std::size_t way = 0; way < N; ++way) {
      BackendOf<F>::select(x.part[way], mask_of(way), y.part[way], x.part[way]);
    }
  }

  /// Exchanges the ways from `First` on in the lanes of the mask.
  template <std::size_t First>
  static void swap(const typename F::Mask& mask, Element& x, Element& y) {
    for (std::size_t way = First; way < N; ++way) swap_way(mask, x.part[way], y.part[way]);
  }

  static void swap_way(const typename F::Mask& mask, ElementOf<F>& x, ElementOf<F>& y) {
    ElementOf<F> saved;
    copy_limbs(saved, x);
    BackendOf<F>::select(x, mask, y, x);
    BackendOf<F>::select(y, mask, saved, y);
  }
};

/// Conditional assignment and swap for ways in the lanes of the backend K. Lanes beyond the N ways
/// hold copies of them.
template <class F, std::size_t N, class K>
struct WaysInLanes {
  using Backend = K;
  using Element = typename K::Element;

  template <class MaskOf>
  static void assign(MaskOf mask_of, Element& x, const Element& y) {
    for_each_vector(mask_of, x, y,
                    [](Bits mask, auto& to, Bits kept, auto&, Bits taken)
                        ISOSIMD_INLINE { store(to, blended(mask, taken, kept)); });
  }

  template <std::size_t First>
  static void swap(const Mask<1>& mask, Element& x, Element& y) {
    for_each_vector([&](std::size_t way) { return way < First ? Mask<1>() : mask; }, x, y,
                    [](Bits swaps, auto& first, Bits a, auto& second, Bits b) ISOSIMD_INLINE {
                      store(first, blended(swaps, b, a));
                      store(second, blended(swaps, a, b));
                    });
  }

 protected:
  using Layout = WayLayout<K>;
  /// An element of F consists of one or two elements of a side-by-side prime field.
  using OwnLayout = WayLayout<BackendOf<F>>;
  using V = typename Layout::Part::Element::Vector;
  using Bits = IntegerVector<V::lanes>;

 private:
  ISOSIMD_INLINE static void store(typename V::Slot& slot, Bits bits) {
    slot = lanes_as<typename V::Lane>(bits);
  }

  template <class MaskOf, class Body>
  ISOSIMD_INLINE static void for_each_vector(MaskOf mask_of, Element& x, auto& y, Body body) {
    constexpr int stride = Layout::Part::lane_of(Layout::span, 0);
    Bits mask = Bits::splat(mask_of(0).words()[0]);
    unrolled<1, N>([&]<int Way>() ISOSIMD_INLINE {
      constexpr auto sources = tabulated<V::lanes>(
          [](int lane) { return lane / stride % int{N} == Way ? V::lanes + lane : lane; });
      mask = shuffled<sources>(mask, Bits::splat(mask_of(Way).words()[0]));
    });
    mask = pinned(mask);
    for (std::size_t part = 0; part < Layout::parts; ++part) {
      auto& first = Layout::part(x, part);
      auto& second = Layout::part(y, part);
      for_each_limb<Layout::Part::Element::size>([&](int i) ISOSIMD_INLINE {
        body(mask, first[i], lanes_as<std::uint64_t>(V(first[i])), second[i],
             lanes_as<std::uint64_t>(V(second[i])));
      });
    }
  }
};

/// Stores the ways in the lanes of a side-by-side field's host, and uses the host's backend.
template <class F, std::size_t N>
struct HostWays : WaysInLanes<F, N, typename BackendOf<F>::HostBackend> {
  using Base = WaysInLanes<F, N, typename BackendOf<F>::HostBackend>;
  using typename Base::Element;
  using Own = typename Base::OwnLayout;

  static constexpr int cost(bool squares) { return squares ? 78 : 100; }

  ISOSIMD_NOINLINE static void pack(Element& value, const WaySources<F, N>& sources) {
    for (std::size_t part = 0; part < Own::parts; ++part) {
      std::array<const typename Own::Part::Element*, F::ways> lanes;
      for (std::size_t i = 0; i < F::ways; ++i) lanes[i] = &Own::part(*sources[i % N], part);
      Own::Part::to_host(Base::Layout::part(value, part), lanes);
    }
  }

  ISOSIMD_NOINLINE static void unpack(const WayDestinations<F, N>& destinations,
                                      const Element& value) {
    typename Own::Part::Element unused;
    for (std::size_t part = 0; part < Own::parts; ++part) {
      std::array<typename Own::Part::Element*, F::ways> lanes;
      for (std::size_t i = 0; i < F::ways; ++i) {
        const bool is_used = i < N && destinations[i % N] != nullptr;
        lanes[i] = is_used ? &Own::part(*destinations[i % N], part) : &unused;
      }
      Own::Part::from_host(lanes, Base::Layout::part(value, part));
    }
  }
};

/// Stores the ways in all eight lanes of an IFMA register, and uses the packed backend K.
template <class F, std::size_t N, class K>
struct MultiplierWays : WaysInLanes<F, N, K> {
  using Base = WaysInLanes<F, N, K>;
  using typename Base::Element;
  using Own = typename Base::OwnLayout;
  static constexpr std::size_t used_lanes = N * Own::parts;

  /// Four products in Fp2 take two passes of the multiplier and one reduction. On SIKE's primes,
  /// they were measured at about 1.5 times the time of the other operations.
  static constexpr int cost(bool squares) {
    return used_lanes == 8 && N == 4 && !squares ? 75 : 50;
  }

  ISOSIMD_NOINLINE static void pack(Element& value, const WaySources<F, N>& sources) {
    using V = typename Base::V;
    const auto limb = [&](std::size_t lane, int i) ISOSIMD_INLINE {
      return V::splat(
          Own::Part::limb(Own::part(*sources[lane / Own::parts], lane % Own::parts), i));
    };
    for_each_limb<Element::size>([&](int i) ISOSIMD_INLINE {
      V all = limb(0, i);
      unrolled<1, used_lanes>([&]<int Lane>() ISOSIMD_INLINE {
        constexpr auto from =
            tabulated<8>([](int lane) { return lane % int{used_lanes} == Lane ? 8 + lane : lane; });
        all = rearranged<from>(all, limb(Lane, i));
      });
      value[i] = all;
    });
  }

  ISOSIMD_NOINLINE static void unpack(const WayDestinations<F, N>& destinations,
                                      const Element& value) {
    Element carried;
    K::template partial_reduce<K::limits.reduced>(carried, value);
    unrolled<0, used_lanes>([&]<std::size_t Lane>() ISOSIMD_INLINE {
      if (destinations[Lane / Own::parts] == nullptr) return;
      auto& element = Own::part(*destinations[Lane / Own::parts], Lane % Own::parts);
      for_each_index<0, sizeof element / sizeof(std::uint64_t), true>([&](int i) ISOSIMD_INLINE {
        Own::Part::limb(element, i) = i < Element::size ? carried[i].lane[Lane] : 0;
      });
    });
  }
};

/// The backend of the prime field under F.
template <class F>
using PrimeBackendOf = typename WayLayout<BackendOf<F>>::Part;

/// Whether packed values of F use the packed backends. F must be side by side with 52-bit limbs,
/// and its prime must leave enough spare bits. AVX-IFMA has only four lanes, so it uses the host.
template <class F, class K = PrimeBackendOf<F>>
concept PacksOnMultiplier = F::ways > 1 && BorrowsLanes<K>&& K::width == 52 &&
                            K::HostBackend::lanes_per_element == 1 &&
                            (has_multiplier_52(8) || !has_multiplier_52(4)) &&
                            has_packed_backend<typename F::Prime>(HasBase<F> ? 2 : 1);

/// How many pairs of ways, such as points, one packed product over F can take.
template <class F>
inline constexpr std::size_t pairs_at_once =
    PacksOnMultiplier<F> ? (HasBase<F> ? 2 : 4)
                         : std::clamp<std::size_t>(std::bit_floor(F::ways) / 2, 1, most_ways / 2);

template <class F, std::size_t N>
auto storage_of() {
  using K = PrimeBackendOf<F>;
  if constexpr (!BorrowsLanes<K> || !std::has_single_bit(N) || N > 2 * pairs_at_once<F>) {
    return SeparateWays<F, N>();
  } else if constexpr (PacksOnMultiplier<F>) {
    using P = typename F::Prime;
    using OverFp2 = std::conditional_t<N == 4, FourComplex<P>, TwoComplex<P>>;
    using OverFp = std::conditional_t<(N <= 4 && shares_products<P>), FourPrime<P>, EightPrime<P>>;
    using Backend = std::conditional_t<HasBase<F>, OverFp2, OverFp>;
    if constexpr (Verifies<K>) {
      static_assert(WrapsBackends<typename K::HostBackend, Backend>);
      return MultiplierWays<F, N, typename K::HostBackend::template Wrapper<Backend>>();
    } else {
      return MultiplierWays<F, N, Backend>();
    }
  } else if constexpr (MixesLimbs<typename K::HostBackend> && std::has_single_bit(F::ways) &&
                       (!HasBase<F> || N == F::ways)) {
    // Ways of Fp2 that would not fill the lanes stay separate, because `together` can then give the
    // real and imaginary parts lanes of their own at no extra cost.
    return HostWays<F, N>();
  } else {
    return SeparateWays<F, N>();
  }
}

template <class F, std::size_t N>
using StorageOf = decltype(storage_of<F, N>());

/// The bound of a sum or difference of `Terms` reduced values, or of as many as the backend K can
/// store. If K needs its factors carried, such a sum is stored carried.
template <class K, int Terms>
inline constexpr Bound packed_bound = [] {
  constexpr Limits limits = K::limits;
  Bound sum = limits.reduced;
  for (int i = 1; i < Terms; ++i) {
    const auto next = limits.sum(sum, covering(limits.reduced, K::negated(limits.reduced)));
    if (limits.holds(next)) sum = next;
  }
  return Bound{Terms > 1 && CarriesFactors<K> ? 1 : sum.weight, sum.magnitude};
}();

/// result = e, which is reduced only if it would exceed `packed_bound`.
template <int Terms, class E>
ISOSIMD_INLINE inline void evaluate_packed(ElementOf<E>& result, const E& e) {
  constexpr bool carries = Terms > 1 && CarriesFactors<BackendOf<E>>;
  constexpr Bound bound = packed_bound<BackendOf<E>, Terms>;
  if constexpr (Terms > 1 && Node<E> && covering(bound_of<E, carries>(), bound) == bound) {
    evaluated<carries>(e, result);
  } else {
    evaluate_reduced(result, e);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
