/// \file
/// The patterns that `mix` takes.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET {

/// A linear combination of up to eight ways (the elements of a packed value), such as
/// `2 * Form::way(0) - Form::way(1)`. Each coefficient lies between -16 and 16. `Form{}` is zero.
struct Form {
  /// The coefficients, as the signed digits of one number in base 256. An array would meet a bug
  /// of g++ 12, which treats two arrays as the same template argument if they differ only in
  /// which entries were never assigned.
  std::int64_t digits = 0;

  /// Way i itself, for i from 0 to 7.
  static constexpr Form way(int i) { return {std::int64_t{1} << 8 * i}; }

  /// The coefficient of way i.
  [[nodiscard]] constexpr int of(int i) const {
    const std::uint64_t biased = static_cast<std::uint64_t>(digits) + 0x8080808080808080;
    return static_cast<int>(biased >> 8 * i & 255) - 128;
  }

  /// The sum.
  friend consteval Form operator+(Form x, Form y) { return x.plus(1, y); }
  /// The difference.
  friend consteval Form operator-(Form x, Form y) { return x.plus(-1, y); }
  /// The negative.
  friend consteval Form operator-(Form x) { return Form{}.plus(-1, x); }
  /// A multiple.
  friend consteval Form operator*(int factor, Form x) { return Form{}.plus(factor, x); }

 private:
  static void a_form_takes_multiples_up_to_16();

  [[nodiscard]] consteval Form plus(int factor, Form y) const {
    for (int i = 0; i < 8; ++i) {
      const int multiple = of(i) + factor * y.of(i);
      if (multiple > 16 || multiple < -16) a_form_takes_multiples_up_to_16();
    }
    return {digits + factor * y.digits};
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
