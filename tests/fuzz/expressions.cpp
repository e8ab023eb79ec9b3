// Runs the input as a program of field operations, on each layout and on big integers.
#include <isosimd/field/fp2_functions.hpp>

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <tuple>
#include <utility>

#include "../support/checked.hpp"
#include "input.hpp"

namespace {

using namespace isosimd;
using test::Input;
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

#ifdef FUZZ_PRIME
using P = FUZZ_PRIME;
#else
/// Three full words. It is of no special form, and is short so that the backends compile quickly.
using P = Prime<"0xd8f3a6c15b2e9047f1c3d5b7a9e86420fdb97531eca86415">;
#endif

Integer square(const Integer& x) { return x * x; }

Integer integer(const auto& digits) {
  Integer x;
  import_bits(x, digits.begin(), digits.end(), 8 * sizeof digits[0], false);
  return x;
}

/// An expression's shape is its type, so shapes are drawn at compile time, from seeds.
template <std::uint64_t Seed, int Depth, class T>
decltype(auto) random_expression(const std::array<const T*, 4>& leaves) {
  constexpr std::uint64_t next = Seed * 6364136223846793005 + 1442695040888963407;
  constexpr std::uint64_t kind = next >> 61;
  if constexpr (Depth == 0) {
    return *leaves[kind % 4];
  } else {
    const auto left = [&]() -> decltype(auto) {
      return random_expression<next, Depth - 1>(leaves);
    };
    const auto right = [&]() -> decltype(auto) {
      return random_expression<~next, Depth - 1>(leaves);
    };
    if constexpr (kind < 2) return left() + right();
    if constexpr (kind == 2 || kind == 3) return left() - right();
    if constexpr (kind == 4 || kind == 5) return left() * right();
    if constexpr (kind == 6) return square(left());
    if constexpr (kind == 7) return -left();
  }
}

/// Four registers, each with the integer that its chosen lane must hold.
template <class F>
class Machine {
  using K = detail::BackendOf<F>;
  using Bound = detail::Bound;
  static constexpr detail::Limits limits = K::limits;
  static constexpr int shapes = 8;

 public:
  static void run(Input input) {
    Machine machine(input);
    for (int step = 0; step < 16; ++step) machine.step();
  }

 private:
  /// The input gives the limbs themselves, so that its runs of ones are worst cases.
  explicit Machine(Input input) : input_(input), lane_(input_.byte() % F::lanes) {
    static const Integer r_inverse = powm((p + 1) / 2, K::montgomery_bits, p);
    for (std::size_t i = 0; i < 4; ++i) {
      const Integer held = integer(input_.take<typename F::Bytes>()) % p;
      detail::Residue<P> words{};
      export_bits(held, words.begin(), 64, false);
      K::write(detail::Access::limbs(values_[i]), lane_, words);
      expected_[i] = held * r_inverse % p;
    }
  }

  void step() {
    const int operation = input_.byte() % (shapes + 4);
    const std::size_t target = input_.byte() % 4U;
    std::array<const F*, 4> leaves{};
    std::array<const Integer*, 4> exact{};
    for (std::size_t i = 0, picks = input_.byte(); i < 4; ++i, picks /= 4) {
      leaves[i] = &values_[picks % 4];
      exact[i] = &expected_[picks % 4];
    }
    detail::unrolled<0, shapes>([&]<int Shape>() {
      if (operation != Shape) return;
      values_[target] = random_expression<Shape, 3>(leaves);
      expected_[target] = random_expression<Shape, 3>(exact);
    });
    if (operation >= shapes) at_the_limits(target, leaves, exact);

    expected_[target] = (expected_[target] % p + p) % p;
    test::expect(integer(values_[target].lane(lane_)) == expected_[target], F::name().c_str());
    test::expect(declassify(is_zero(values_[target]))[lane_] == (expected_[target] == 0),
                 "is_zero is right");
  }

  struct Factor {
    typename K::Element limbs{};
    Bound bound = limits.reduced;
    Integer value;
  };

  /// x, with y added or subtracted for as long as the input asks and `fits` allows.
  Factor grown(const F& x, const Integer& exact_x, const F& y, const Integer& exact_y, auto fits) {
    Factor sum{detail::Access::limbs(x), limits.reduced, exact_x};
    const std::uint8_t choice = input_.byte();
    const bool subtracts = (choice & 1) != 0;
    for (int terms = choice / 4; terms > 0; --terms) {
      Bound next = limits.sum(sum.bound, subtracts ? K::negated(limits.reduced) : limits.reduced);
      const bool carries = (choice & 2) != 0 && !fits(next);
      if (!limits.holds(next)) break;
      if (carries) next.weight = 1;
      if (!fits(next)) break;
      if (subtracts) {
        K::template subtract<limits.reduced>(sum.limbs, sum.limbs, detail::Access::limbs(y));
      } else {
        K::add(sum.limbs, sum.limbs, detail::Access::limbs(y));
      }
      if (carries) K::carry(sum.limbs, sum.limbs);
      sum.bound = next;
      sum.value += subtracts ? -exact_y : exact_y;
    }
    return sum;
  }

  /// Reduces the largest sum, or reduces as many of the heaviest products as the limits allow.
  void at_the_limits(std::size_t target, const auto& leaves, const auto& exact) {
    [[maybe_unused]] const typename K::Environment environment;
    auto& result = detail::Access::limbs(values_[target]);
    const auto grow = [&](std::size_t i, auto fits) {
      return grown(*leaves[i], *exact[i], *leaves[i + 1], *exact[i + 1], fits);
    };
    if (input_.byte() % 4 == 3) {
      const Factor sum = grow(0, [](Bound) { return true; });
      K::template partial_reduce<limits.storable>(result, sum.limbs);
      expected_[target] = sum.value;
      return;
    }
    const auto room = [](Bound x, Bound y) -> std::int64_t {
      if (std::max(x.weight, y.weight) > limits.operand_weight) return 0;
      return std::min<std::int64_t>(limits.weight_products / x.weight / y.weight,
                                    limits.magnitude_products / x.magnitude / y.magnitude);
    };
    const Factor x = grow(0, [&](Bound bound) { return room(bound, limits.reduced) > 0; });
    const Factor y = grow(2, [&](Bound bound) { return room(x.bound, bound) > 0; });
    const std::int64_t terms = std::min<std::int64_t>(room(x.bound, y.bound), 300);
    typename K::Wide wide;
    K::product(wide, x.limbs, y.limbs);
    for (int term = 1; term < terms; ++term) K::add_product(wide, x.limbs, y.limbs);
    K::reduce(result, wide);
    expected_[target] = x.value * y.value * terms;
  }

  static inline const Integer p = integer(P::value);
  Input input_;
  std::size_t lane_;
  std::array<F, 4> values_;
  std::array<Integer, 4> expected_;
};

/// Packed registers of F, each beside the same ways in scalar code. Every leaf is a mix.
template <class F, class Scalar, std::size_t N>
class PackedMachine {
  static constexpr int shapes = 6;

 public:
  static void run(Input input) {
    std::array<Packed<F, N>, 2> values;
    std::array<Packed<Scalar, N>, 2> expected;
    for (std::size_t i = 0; i < 2; ++i) {
      std::array<Scalar, N> exact;
      for (Scalar& x : exact)
        x = Scalar::from_bytes_masked({input.take<typename F::Bytes>()}).value;
      std::apply([&](auto&... x) { expected[i] = Packed<Scalar, N>(x...); }, exact);
      std::apply([&](auto&... x) { values[i] = Packed<F, N>(convert<F>(x)...); }, exact);
    }
    for (int step = 0; step < 16; ++step) {
      const std::uint8_t choice = input.byte();
      const std::size_t target = choice % 2U;
      detail::unrolled<0, shapes>([&]<int Shape>() {
        if (choice / 2 % shapes != Shape) return;
        values[target] = formula<Shape>(values[target], values[1 - target]);
        expected[target] = formula<Shape>(expected[target], expected[1 - target]);
      });
      const auto ways = values[target].unpacked();
      for (std::size_t way = 0; const Scalar& exact : expected[target].unpacked())
        test::expect(ways[way++].to_bytes() == exact.to_bytes(), F::name().c_str());
    }
  }

 private:
  /// Multiples from -3 to 3 of two ways, so that some sums pass what a factor may have.
  template <std::uint64_t Seed, class G>
  static auto random_mix(G&& x) {
    constexpr auto form = [](std::size_t i) consteval {
      const std::uint64_t bits = (8 * Seed + i + 1) * 0x9e3779b97f4a7c15 >> 32;
      return (int(bits % 7) - 3) * Form::way(int(bits / 7 % N)) +
             (int(bits / 64 % 7) - 3) * Form::way(int(bits / 512 % N));
    };
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return mix<form(I)...>(std::forward<G>(x));
    }(std::make_index_sequence<N>{});
  }

  template <std::uint64_t Shape, class G>
  static G formula(const G& x, const G& y) {
    if constexpr (Shape % 3 == 0) return random_mix<Shape>(x) * (random_mix<Shape + 8>(y) - x);
    if constexpr (Shape % 3 == 1) return square(random_mix<Shape>(x) + random_mix<Shape + 8>(y));
    if constexpr (Shape % 3 == 2) return random_mix<Shape>(x - y) - random_mix<Shape + 8>(x * y);
  }
};

/// It only just leaves the packed backends of Fp2 all their room.
using Snug = Prime<"7817178693590235941155588427">;
using Side = Fp<Snug, SideBySide<Lanes<4>>, Radix<52>, detail::Checked>;

constexpr std::array layouts{
    Machine<Fp<P, Lanes<1>, Radix<64>>>::run,
    Machine<Fp<P, Lanes<4>, FloatRadix<detail::best_float_width<P>()>>>::run,
    Machine<Fp<P, Lanes<4>, Radix<detail::best_int32_width<P>()>>>::run,
    Machine<Fp<P, Lanes<4>, Radix<52>>>::run,
    Machine<Fp<P, Lanes<2, 2>, Radix<43>>>::run,
    Machine<Fp<P, Lanes<2, 2>, Radix<27>>>::run,
    Machine<Fp<P, Lanes<1, 4>, Radix<64>>>::run,
    Machine<Fp<P, SideBySide<Lanes<4>>>>::run,
    PackedMachine<Side, Fp<Snug, Lanes<1>>, 4>::run,
    PackedMachine<Fp2<Side>, Fp2<Fp<Snug, Lanes<1>>>, 2>::run,
    PackedMachine<Fp2<Side>, Fp2<Fp<Snug, Lanes<1>>>, 4>::run,
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Input input{{data, size}};
  const std::size_t choice = input.byte() % layouts.size();
  layouts[choice](input);
  return 0;
}
