/// \file
/// Integer parameters that refuse a floating-point number, which C++ would silently truncate.
#pragma once

#include <isosimd/core/detail/refusal.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A floating-point type, including the compilers' extended ones, or a class that converts to one.
/// It is recognised as a number that has no operator %.
template <class T>
concept FloatingPoint =
    std::is_convertible_v<T, std::uint64_t> && !std::is_class_v<decltype(std::declval<T>() + 0)> &&
    !requires(T&& x) { (x + 0) % 2; };

/// A built-in integer, or an unscoped enumeration.
template <class T>
concept IntegerLike =
    std::is_convertible_v<T, std::uint64_t> && !FloatingPoint<T> && !std::is_class_v<T>;

/// A class that converts to an integer by itself, such as an atomic.
template <class T>
concept IntegerClass = std::is_convertible_v<T, std::uint64_t> && !FloatingPoint<T> &&
                       std::is_class_v<std::remove_cvref_t<T>>;

#define ISOSIMD_NO_INTEGER                                                                 \
  "a floating-point number is no integer, and std::pow rounds: write an integer, such as " \
  "1ULL << 40, or sqrt(x) for a root"

/// An exponent, a length, an index or a degree.
class Count {
 public:
  constexpr Count(std::uint64_t value) : value_(value) {}  // NOLINT: it stands for the integer

  ISOSIMD_REFUSE(ISOSIMD_NO_INTEGER, Count(R&&) requires FloatingPoint<R>);

  constexpr operator std::uint64_t() const { return value_; }  // NOLINT: likewise

 private:
  std::uint64_t value_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
