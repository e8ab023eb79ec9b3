/// \file
/// Memory for secrets that is wiped on destruction, and the processor's constant-time mode.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/constant_time.hpp>
#include <isosimd/core/detail/modes.hpp>
#include <isosimd/core/detail/wipe.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <utility>
#include <version>
#ifdef __cpp_lib_format_ranges
#include <format>
#endif

namespace isosimd::inline ISOSIMD_TARGET {

/// A `std::array` of bytes that wipes itself, compares in constant time and prints as `<secret>`.
template <std::size_t N>
class SecretBytes : public std::array<std::uint8_t, N> {
  using Array = std::array<std::uint8_t, N>;

 public:
  /// All zero.
  SecretBytes() noexcept : Array{} {}
  /// A copy of `bytes`.
  SecretBytes(const Array& bytes) noexcept : SecretBytes(std::span<const std::uint8_t, N>(bytes)) {}
  /// A copy of `bytes`.
  explicit SecretBytes(std::span<const std::uint8_t, N> bytes) noexcept : Array{} {
    detail::copy_secret(this->data(), bytes.data(), N);
  }
  /// @{
  /// A copy leaves no part of the secret in the registers, and wipes itself too.
  SecretBytes(const SecretBytes& other) noexcept : SecretBytes(static_cast<const Array&>(other)) {}
  SecretBytes& operator=(const SecretBytes& other) noexcept {
    detail::copy_secret(this->data(), other.data(), N);
    return *this;
  }
  /// @}
  ~SecretBytes() { detail::wipe(this->data(), N); }

  /// Compares in constant time. Only the verdict becomes public.
  friend bool operator==(const SecretBytes& a, const Array& b) noexcept {
    return declassify(detail::bytes_equal_mask(a, b)) != 0;
  }
  /// Compares in constant time. Only the verdict becomes public.
  friend bool operator==(const SecretBytes& a, const SecretBytes& b) noexcept {
    return a == static_cast<const Array&>(b);
  }
  /// Ordering would reveal where two secrets first differ.
  friend void operator<=>(const SecretBytes&, const Array&) = delete;
  /// Ordering would reveal where two secrets first differ.
  friend void operator<=>(const SecretBytes&, const SecretBytes&) = delete;

  /// Prints `<secret>`. Test frameworks and loggers prefer this to printing the elements.
  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                                      const SecretBytes& /*secret*/) {
    return stream << "<secret>";
  }

  /// \cond
  // GoogleTest prints a container's elements unless it finds this function.
  // NOLINTNEXTLINE(readability-identifier-naming)
  friend void PrintTo(const SecretBytes& secret, std::ostream* stream) { *stream << secret; }

  // {fmt} prints the elements of any range, unless the type looks like a string. These members make
  // it look like a string of a character type that {fmt} cannot print. Its versions look for
  // different members, and never call them.
  struct NeverDefined;
  NeverDefined* length() const;
  NeverDefined* find(char) const;
  NeverDefined* find_first_of(std::uint8_t, int) const;
  /// \endcond
};

/// Puts this thread into the mode for which the processor promises constant time, until the end of
/// the scope: MXCSR is 0x1fbf on x86-64, and DIT is set on Arm. Protocols enter that mode by
/// themselves. Field operators do not, because changing the mode costs more than one operation, so
/// declare this around a formula of your own.
using ConstantTimeScope = detail::ModeScope<detail::TimingControl>;

}  // namespace isosimd::inline ISOSIMD_TARGET

/// \cond
template <std::size_t N>
struct std::tuple_size<isosimd::SecretBytes<N>> : std::integral_constant<std::size_t, N> {};
template <std::size_t I, std::size_t N>
struct std::tuple_element<I, isosimd::SecretBytes<N>> : std::type_identity<std::uint8_t> {};
#ifdef __cpp_lib_format_ranges
template <std::size_t N>
inline constexpr std::range_format std::format_kind<isosimd::SecretBytes<N>> =
    std::range_format::disabled;
#endif
/// \endcond
