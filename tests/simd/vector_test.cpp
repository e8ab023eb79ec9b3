// The operations on lanes, against scalar arithmetic. Most come from xsimd, in whichever version.
#include <isosimd/simd/detail/simd.hpp>

#include <array>
#include <catch2/catch.hpp>
#include <cstdint>

using namespace isosimd::detail;

namespace {

constexpr std::uint64_t ones = ~std::uint64_t{0};
constexpr std::array<std::uint64_t, 7> edges{
    0, 1, 0xffffffff, 0x100000000, ones / 2, ones / 2 + 1, ones};

template <class V>
typename V::Slot stored(V x) {
  typename V::Slot slot;
  slot = x;
  return slot;
}

}  // namespace

TEMPLATE_TEST_CASE_SIG("lanes compare and saturate as unsigned words", "[simd]", ((int N), N), 1, 2,
                       4, 8) {
  using V = IntegerVector<N>;
  for (std::size_t start = 0; start < edges.size() * edges.size(); ++start) {
    typename V::Slot x;
    typename V::Slot y;
    for (std::size_t i = 0; i < N; ++i) {
      x.lane[i] = edges[(start + i) % edges.size()];
      y.lane[i] = edges[(start / edges.size() + 3 * i) % edges.size()];
    }
    const V below = lanes_below<N>(x, y);
    const std::uint64_t bits = bits_of_lanes(below);
    REQUIRE(bits >> N == 0);
    for (std::size_t i = 0; i < N; ++i) {
      const std::uint64_t a = x.lane[i];
      const std::uint64_t b = y.lane[i];
      REQUIRE(stored(below).lane[i] == (a < b ? ones : 0));
      REQUIRE(stored(lanes_of_bits<N>(bits)).lane[i] == (a < b ? 1 : 0));
      REQUIRE(stored(saturating_sum<N>(x, y)).lane[i] == (a > ones - b ? ones : a + b));
      REQUIRE(stored(saturating_difference<N>(x, y)).lane[i] == (a < b ? 0 : a - b));
      REQUIRE(stored(V(x) >> 63).lane[i] == a >> 63);
      REQUIRE(stored(shift_right_signed<N>(x, 63)).lane[i] == 0 - (a >> 63));
    }
  }
}

TEMPLATE_TEST_CASE_SIG("a fused multiply-add rounds once", "[simd]", ((int N), N), 1, 2, 4, 8) {
  using V = FloatVector<N>;
  const V result =
      fused_multiply_add(V::splat(0x1p30 + 1), V::splat(0x1p30 - 1), V::splat(-0x1p60));
  for (const std::uint64_t bits : stored(lanes_as<std::uint64_t>(result)).lane) {
    REQUIRE(bits == 0xbff0000000000000);  // -1; a rounded product would give 0.
  }
}

TEST_CASE("two registers are shuffled by the pattern that xsimd gets wrong", "[simd]") {
  const auto x = lane_constants<std::array<std::uint64_t, 4>{0, 1, 2, 3}>();
  const auto y = lane_constants<std::array<std::uint64_t, 4>{4, 5, 6, 7}>();
  constexpr std::array pattern{0, 4, 2, 6};
  constexpr std::array<std::uint64_t, 4> expected{0, 4, 2, 6};
  REQUIRE(std::to_array(stored(rearranged<pattern>(x, y)).lane) == expected);
  REQUIRE(std::to_array(stored(shuffled<pattern>(x, y)).lane) == expected);
}

TEST_CASE("a constant whose first lane was never assigned is loaded whole", "[simd]") {
  constexpr auto table = [] {
    std::array<std::uint64_t, 8> words{};
    words[5] = 9;
    return words;
  }();
  REQUIRE(stored(lane_constants<table>()).lane[5] == 9);
}
