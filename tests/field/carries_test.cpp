// Carries across lanes, by every policy and in every order, against schoolbook carries.
#include <isosimd/field/detail/backend/spread/lane_carries.hpp>
#include <isosimd/field/detail/backend/spread/simulated_carries.hpp>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <random>
#include <vector>

using namespace isosimd;
using namespace isosimd::detail;

namespace {

enum class Operation { add, subtract, propagate };

/// Vectors laid end to end.
using Lanes = std::vector<std::uint64_t>;

/// Overwrites x with the result, and `out` with the carry or borrow.
using Run = void (*)(Operation, std::uint64_t* x, const std::uint64_t* y, std::uint64_t* out);

template <class Policy, int Width, LimbOrder Order>
void run(Operation operation, std::uint64_t* x, const std::uint64_t* y, std::uint64_t* out) {
  using Carries = LaneCarries<Policy, Width, Order>;
  Limbs<IntegerVector<Order.lanes()>, Order.vectors> a;
  Limbs<IntegerVector<Order.lanes()>, Order.vectors> b;
  __builtin_memcpy(static_cast<void*>(&a), x, sizeof a);
  __builtin_memcpy(static_cast<void*>(&b), y, sizeof b);
  if (operation == Operation::add) Carries::add(a.slot, a.slot, b.slot).store(out);
  if (operation == Operation::subtract) Carries::subtract(a.slot, a.slot, b.slot).store(out);
  if constexpr (Width < 64) {
    if (operation == Operation::propagate) Carries::propagate(a.slot, a.slot);
  }
  __builtin_memcpy(x, &a, sizeof a);
}

struct Subject {
  int width;
  LimbOrder order;
  Run run;

  [[nodiscard]] std::size_t index(int element, int limb) const {
    const int lane = order.lane(element, order.place_of_limb(limb));
    const int index = order.vector_of_limb(limb) * order.lanes() + lane;
    return static_cast<std::size_t>(index);
  }

  [[nodiscard]] bool is_right(Operation operation, const Lanes& x, const Lanes& y) const {
    Lanes result = x;
    Lanes out(static_cast<std::size_t>(order.lanes()));
    run(operation, result.data(), y.data(), out.data());
    bool right = true;
    for (int element = 0; element < order.elements; ++element) {
      SignedDoubleWord carry = 0;
      for (int limb = 0; limb < order.limbs(); ++limb) {
        const std::size_t i = index(element, limb);
        carry += x[i];
        if (operation == Operation::add) carry += y[i];
        if (operation == Operation::subtract) carry -= y[i];
        right &= result[i] == (static_cast<std::uint64_t>(carry) & low_bits_mask(width));
        carry >>= width;
      }
      for (int k = 0; k < order.places && operation != Operation::propagate; ++k) {
        right &= out[static_cast<std::size_t>(order.lane(element, k))] == (carry != 0);
      }
    }
    return right;
  }
};

/// Every pattern of generate, propagate and kill over eight limbs, repeated along longer numbers
/// and different in each element. Operands sit at the edges of their class half of the time.
void check_patterns(const Subject& subject) {
  const LimbOrder& order = subject.order;
  const std::uint64_t full = low_bits_mask(subject.width);
  const std::uint64_t uncarried = low_bits_mask(std::min(63, 2 * subject.width - 1));
  constexpr int patterns = 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3;
  std::mt19937_64 generator(3);
  const auto up_to = [&](std::uint64_t most) {
    const std::uint64_t kind = generator() % 4;
    return kind < 2 ? kind * most : generator() % (most | 1);
  };

  Lanes x(static_cast<std::size_t>(order.lanes() * order.vectors));
  Lanes y = x;
  Lanes complement = x;
  Lanes sums = x;
  Lanes heavy = x;
  for (int pattern = 0; pattern < patterns; ++pattern) {
    for (int element = 0; element < order.elements; ++element) {
      int digits = 0;
      for (int limb = 0; limb < order.limbs(); ++limb, digits /= 3) {
        if (limb % 8 == 0) digits = (pattern + 1000 * element) % patterns;
        const std::size_t i = subject.index(element, limb);
        x[i] = up_to(full - 1) + (digits % 3 == 2);
        y[i] = full - x[i];
        if (digits % 3 == 0) y[i] = up_to(y[i] - 1);
        if (digits % 3 == 2) y[i] += 1 + up_to(x[i] - 1);
        complement[i] = full - y[i];
        sums[i] = x[i] + y[i];
        heavy[i] = up_to(uncarried);
      }
    }
    if (!subject.is_right(Operation::add, x, y)) FAIL("sum of pattern " << pattern);
    if (!subject.is_right(Operation::subtract, x, complement)) FAIL("difference " << pattern);
    if (subject.width == 64) continue;
    if (!subject.is_right(Operation::propagate, sums, y)) FAIL("carries of pattern " << pattern);
    if (!subject.is_right(Operation::propagate, heavy, y)) FAIL("heavy limbs " << pattern);
  }
  SUCCEED();
}

template <class Policy, int Width, LimbOrder Order>
void check() {
  CAPTURE(Width, Order.elements, Order.places, Order.vectors, Order.stacked, Order.interleaved);
  check_patterns({Width, Order, run<Policy, Width, Order>});
}

constexpr LimbOrder equation_4{2, 4, 3, true};
constexpr LimbOrder equation_5{2, 4, 3, true, true};

}  // namespace

TEMPLATE_TEST_CASE("native limbs carry in every pattern", "[field]", RippleCarry, KoggeStoneCarry,
                   PopcountCarry) {
  check<TestType, 64, LimbOrder{1, 8, 1}>();
  check<TestType, 64, LimbOrder{1, 4, 2}>();
  check<TestType, 64, LimbOrder{1, 2, 4}>();
}

TEMPLATE_TEST_CASE("reduced limbs carry in every pattern", "[field]", RippleCarry, KoggeStoneCarry,
                   PopcountCarry, SaturatingCarry) {
  check<TestType, 43, LimbOrder{1, 8, 1}>();
  check<TestType, 28, LimbOrder{2, 2, 4}>();
  check<TestType, 43, equation_4>();
  check<TestType, 43, equation_5>();
}

TEST_CASE("equation (5) interleaves two elements", "[field]") {
  const Subject subject{43, equation_5, nullptr};
  // The second vector is a1 b1 a4 b4 a7 b7 a10 b10.
  for (int lane = 0; lane < 8; ++lane) {
    CHECK(subject.index(lane % 2, 1 + lane / 2 * 3) == static_cast<std::size_t>(8 + lane));
  }
}

TEST_CASE("Example 1 of Ren, Suda and Suppakitpaisarn", "[field]") {
  using V = IntegerVector<4>;
  using Row = std::array<std::uint64_t, 4>;
  const auto row = [](V x) {
    Row lanes{};
    x.store(lanes.data());
    return lanes;
  };
  const V a = V::load(Row{60000, 50000, 10000, 20000}.data());
  const V b = V::load(Row{5536, 15535, 10000, 20000}.data());
  const LimbSums<16, true, 4> sums{(a + b) & V::splat(0xffff), a};
  const Row t = row(carry_byte<PopcountCarry>(sums));
  CHECK(t == Row{17, 16, 5, 5});
  constexpr std::uint64_t p = constant_byte<PopcountCarry, 16>;
  CHECK(p == 239);
  // The paper misprints the two upper bytes of s, which are 244 and 245.
  CHECK((t[0] | t[1] << 8 | t[2] << 16 | t[3] << 24) + p * 0x01010101 == (244U << 24 | 245U << 16));

  const V carries = CarryChain<PopcountCarry, LimbOrder{1, 4, 1}>(0).next(sums);
  CHECK(row(carries) == Row{0, 1, 1, 0});
  CHECK(row((sums.sums + carries) & V::splat(0xffff)) == Row{0, 0, 20001, 40000});
}
