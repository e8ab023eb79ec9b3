/// \file
/// Several elements of a side-by-side Fp2 as the lanes of one value, so that a formula written for
/// one instance runs on all of them at once.
#pragma once

#include <isosimd/field/fp2_functions.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An extension field whose independent products share lanes.
template <class F>
concept Bundles = RunsTogether<KernelOf<F>> && PlansProducts<KernelOf<F>>;

template <class K, std::size_t N>
struct BundleKernel : Componentwise<K, N> {
  static_assert(N <= K::ways);
  using typename Componentwise<K, N>::Element;
  static constexpr std::size_t ways = K::ways / N;

  static constexpr bool runs(const auto& shape) { return K::runs(shape); }

  template <Factors<1> Shape, std::size_t Count>
  static void run(const PendingSum<Element, 1>* products) {
    PendingSum<typename K::Element, 1> all[Count * N];
    for (std::size_t i = 0; i < Count * N; ++i) {
      const auto& [result, factors] = products[i / N];
      all[i] = {&result->part[i % N], {&factors[0]->part[i % N], &factors[1]->part[i % N]}};
    }
    K::template run<Shape, Count * N>(all);
  }

  template <Factors<1> Shape>
  static void sum_products(Element& result, const std::array<const Element*, 2>& factors) {
    const PendingSum<Element, 1> product{&result, {factors[0], factors[1]}};
    run<Shape, 1>(&product);
  }
};

/// N elements of F. A `together` of k products gives F's kernel k * N of them.
template <Bundles F, std::size_t N>
class Bundle : public Operand {
  friend Access;
  using Kernel = BundleKernel<KernelOf<F>, N>;
  static constexpr Bound bound = Kernel::limits.reduced;

 public:
  using Field = Bundle;
  static constexpr std::size_t lanes = N;
  static constexpr std::size_t ways = Kernel::ways;
  using Mask = isosimd::Mask<N>;

  constexpr Bundle() : limbs_{} {}
  explicit Bundle(Unset) {}

  template <ExpressionOf<Bundle> E>
    requires(!std::same_as<std::remove_cvref_t<E>, Bundle>)
  // NOLINTNEXTLINE(google-explicit-constructor): an expression stands for its value.
  Bundle(E&& expression) {
    evaluate_reduced(limbs_, expression);
  }

  static Bundle one() {
    Bundle result(Unset{});
    std::ranges::fill(result.limbs_.part, Access::limbs(F::one()));
    return result;
  }

  friend void conditional_assign(const Mask& mask, Bundle& x, const Bundle& y) {
    for (std::size_t i = 0; i < N; ++i) {
      const auto chosen = F::Mask::from_words([&](std::size_t) { return mask.words()[i]; });
      KernelOf<F>::select(x.limbs_.part[i], chosen, y.limbs_.part[i], x.limbs_.part[i]);
    }
  }

 private:
  typename Kernel::Element limbs_;
};

/// The field in which N elements of F run fastest. If they fill the host's lanes, they are moved
/// there once and not for each product.
template <class F, std::size_t N>
using Several = std::conditional_t<N == F::ways, Fp2<HostField<typename F::Base>>, Bundle<F, N>>;

/// Lane i is source(i), an element of F.
template <class F, std::size_t N, class Source>
Several<F, N> gathered(Source source) {
  Several<F, N> result(Unset{});
  const auto limbs = [&](std::size_t i) -> const ElementOf<F>& { return Access::limbs(source(i)); };
  if constexpr (N == F::ways) {
    KernelOf<F>::template to_host<1, N>(Access::limbs(result), limbs);
  } else {
    for (std::size_t i = 0; i < N; ++i) Access::limbs(result).part[i] = limbs(i);
  }
  return result;
}

/// Lanes 0 and 1 are these elements.
template <class F>
Several<F, 2> both(const F& first, const F& second) {
  return gathered<F, 2>([&](std::size_t i) -> const F& { return i == 0 ? first : second; });
}

/// destination(i), an element of F, becomes lane i.
template <class F, std::size_t N, class Destination>
void scatter(const Several<F, N>& values, Destination destination) {
  const auto limbs = [&](std::size_t i) -> ElementOf<F>& { return Access::limbs(destination(i)); };
  if constexpr (N == F::ways) {
    KernelOf<F>::template from_host<1, N>(limbs, Access::limbs(values));
  } else {
    for (std::size_t i = 0; i < N; ++i) limbs(i) = Access::limbs(values).part[i];
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
