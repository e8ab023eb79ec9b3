/// \file
/// Lets a function take a scalar of any kind, as `const AnyScalar<F>&`. It includes no Boost.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/core/detail/wipe.hpp>
#include <isosimd/curve/detail/ladder.hpp>
#include <isosimd/field/detail/big_exponent.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A text that the compiler cannot read, such as a `std::string`.
template <class T>
concept RunTimeText = std::convertible_to<const T&, std::string_view> && !std::is_array_v<T>;

/// `Integers`, which this header cannot include, with one lane or as many as F.
template <class T, class F>
concept IntegersFor = std::derived_from<T, curve_mistakes::IntegersTag> &&
                      (std::tuple_size_v<decltype(T::bytes)> == F::lanes ||
                       std::tuple_size_v<decltype(T::bytes)> == 1);

/// An `Order`, likewise.
template <class T>
concept FactoredInteger = requires(const T& n) {
  n.factors();
  { n.value() } -> BoostInteger;
};

/// An integer for each lane of F, by sign and magnitude. The object lives for one call, and may
/// refer to the caller's bytes.
///
/// Bytes, `Integers` and built-in integers may be secret, so `bits` follows from their size, unless
/// the integer is a compile-time constant. A formula and an integer of Boost are public, and have
/// just the bits that they need.
template <Field F>
class ScalarArgument {
  using Bytes = std::span<const std::uint8_t>;
  using Mask = typename F::Mask;

 public:
  // NOLINTBEGIN(google-explicit-constructor): each argument stands for the scalar.
  template <std::convertible_to<Bytes> T>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint excludes a copy.
  ScalarArgument(T&& bytes) : is_borrowed_(true) {
    borrowed_.fill(bytes);
    bits_ = 8 * borrowed_[0].size();
  }

  /// The ladders read equally many bytes in every lane, so the shorter scalars are padded.
  ScalarArgument(const ScalarsOf<F>& each_lane) : is_borrowed_(true) {
    std::size_t size = 0;
    for (const Bytes& bytes : each_lane) size = std::max(size, bytes.size());
    bits_ = 8 * size;
    long_bytes_.resize(F::lanes * size);
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      const auto padded = std::span(long_bytes_).subspan(lane * size, size);
      std::ranges::copy(each_lane[lane], padded.begin());
      borrowed_[lane] = padded;
    }
  }

  template <IntegersFor<F> T>
  ScalarArgument(const T& integers) : is_borrowed_(true), bits_(T::bits) {
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      borrowed_[lane] = integers.bytes[lane % integers.bytes.size()];
    }
  }

  template <IntegerLike T>
  ISOSIMD_INLINE ScalarArgument(T k)
      : bits_(8 * sizeof(T)), may_be_negative_(!std::is_unsigned_v<T>) {
    const AnyInteger integer(k);
    negative_ = integer.negative;
    words_to_bytes(std::span(own_).first(integer_size), integer.magnitude);
    if (__builtin_constant_p(k)) {
      bits_ = static_cast<std::size_t>(bit_length_vartime(integer.magnitude));
      may_be_negative_ = negative_ != 0;
    }
  }

  template <BoostInteger T>
  ScalarArgument(const T& k) : is_borrowed_(true) {
    const typename Evaluated<T>::type value = k;
    long_bytes_ = magnitude_bytes_vartime(value);
    borrowed_.fill(long_bytes_);
    if (!long_bytes_.empty()) {
      bits_ = 8 * (long_bytes_.size() - 1) +
              static_cast<std::size_t>(bit_length_vartime(long_bytes_.back()));
    }
    set_public_sign(value < 0);
  }

  template <FactoredInteger T>
  ScalarArgument(const T& order) : ScalarArgument(order.value()) {}

  constexpr explicit ScalarArgument(const BigInteger& k) : own_{}, bits_(k.bits()) {
    words_to_bytes(std::span(own_).first(8 * k.size()), k.magnitude());
    set_public_sign(k.is_negative());
  }

  template <std::size_t Size>
  consteval ScalarArgument(const char (&formula)[Size])
      : ScalarArgument(ExponentLiteral<typename F::Prime>(formula).value) {}
  // NOLINTEND(google-explicit-constructor)

  ISOSIMD_REFUSE(ISOSIMD_NO_INTEGER, ScalarArgument(R&&) requires FloatingPoint<R>);
  ISOSIMD_REFUSE(
      "a formula must be a string literal here: read any other text with Integers<F>::parse(text)",
      ScalarArgument(const R&) requires RunTimeText<R>);
  ISOSIMD_REFUSE("a scalar is an integer, and no field element: write 3, \"3^137\" or a cpp_int",
                 ScalarArgument(const R&) requires ElementExpression<R>);
  ISOSIMD_REFUSE("a Masked result may have failed in some lanes: check .valid, and use .value",
                 ScalarArgument(const Masked<R>&));
  ISOSIMD_REFUSE("a Result holds a value or an error: check it, and use .value()",
                 ScalarArgument(const Result<L, R>&));

  ScalarArgument(const ScalarArgument&) = delete;
  ScalarArgument& operator=(const ScalarArgument&) = delete;
  constexpr ~ScalarArgument() {
    if (std::is_constant_evaluated()) return;
    wipe(own_.data(), integer_size);
    wipe(long_bytes_.data(), long_bytes_.size());
  }

  /// Each lane's absolute value, for the ladders.
  [[nodiscard]] ScalarsOf<F> magnitudes() const {
    ScalarsOf<F> lanes = borrowed_;
    if (!is_borrowed_) lanes.fill(Bytes(own_).first((bits_ + 7) / 8));
    return lanes;
  }

  /// A public bound on the length of every magnitude.
  [[nodiscard]] std::size_t bits() const { return bits_; }

  [[nodiscard]] Mask is_odd() const {
    const ScalarsOf<F> lanes = magnitudes();
    return Mask::from_words(
        [&](std::size_t lane) { return lanes[lane].empty() ? 0 : mask_from_bit(lanes[lane][0]); });
  }

  [[nodiscard]] Mask is_negative() const {
    return Mask::from_words([&](std::size_t) { return negative_; });
  }

  /// Public: false if the scalar's type or its public value rules out a minus sign.
  [[nodiscard]] bool may_be_negative() const { return may_be_negative_; }

 private:
  static constexpr std::size_t integer_size = 16;

  constexpr void set_public_sign(bool is_below_zero) {
    may_be_negative_ = is_below_zero;
    negative_ = is_below_zero ? ~std::uint64_t{0} : 0;
  }

  /// A built-in integer or a formula. Only the bytes that `bits_` covers are read.
  std::array<std::uint8_t, 8 * BigInteger::capacity> own_;
  std::vector<std::uint8_t> long_bytes_;  ///< `Scalars` or an integer of Boost, of any length
  ScalarsOf<F> borrowed_{};
  bool is_borrowed_ = false;
  std::size_t bits_ = 0;
  bool may_be_negative_ = false;
  std::uint64_t negative_ = 0;
};

/// The lanes in which m and n are the same integer.
template <Field F>
typename F::Mask are_equal(const ScalarArgument<F>& m, const ScalarArgument<F>& n) {
  const ScalarsOf<F> left = m.magnitudes();
  const ScalarsOf<F> right = n.magnitudes();
  const auto byte = [](std::span<const std::uint8_t> bytes, std::size_t i) -> std::uint64_t {
    return i < bytes.size() ? bytes[i] : 0;
  };
  return ~(m.is_negative() ^ n.is_negative()) & F::Mask::from_words([&](std::size_t lane) {
    std::uint64_t difference = 0;
    for (std::size_t i = 0; 8 * i < std::max(m.bits(), n.bits()); ++i) {
      difference = opaque(difference | (byte(left[lane], i) ^ byte(right[lane], i)));
    }
    return zero_mask(difference);
  });
}

/// The field is not deduced from this parameter, so the argument may convert to it.
template <Field F>
using AnyScalar = std::type_identity_t<ScalarArgument<F>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
