/// \file
/// The `xsimd::batch` that holds a number of lanes on the compile target. Only this file includes
/// xsimd.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/simd/detail/x86/intrinsics.hpp>  // Before xsimd: see that file.

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <xsimd/xsimd.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The architecture that xsimd chooses for a register of this many 64-bit lanes.
template <int Lanes>
consteval auto choose_architecture() {
#if defined(XSIMD_NO_SUPPORTED_ARCHITECTURE)  // xsimd then declares no make_sized_batch_t.
  return xsimd::unavailable{};
#else
  using Batch = xsimd::make_sized_batch_t<std::uint64_t, Lanes>;
  if constexpr (std::is_void_v<Batch>) {
    return xsimd::unavailable{};
  } else if constexpr (Lanes == 2 && xsimd::neon64::supported()) {
    return xsimd::neon64{};  // xsimd prefers 128-bit SVE, but NEON has the faster multiplier.
  } else {
    return typename Batch::arch_type{};
  }
#endif
}

/// xsimd's choice, under a name of this target's own. At -O0 some functions of xsimd are not
/// inlined, and the linker keeps one copy of each. With xsimd's own tags, an AVX2 program could
/// get the copy that an AVX-512 file compiled.
template <int Lanes>
struct Architecture : decltype(choose_architecture<Lanes>()) {
  using Chosen = decltype(choose_architecture<Lanes>());
};

/// A register of `Lanes` lanes uses one of these architectures, or an extension of one.
template <int Lanes, class... Families>
concept UsesArchitecture = (std::derived_from<Architecture<Lanes>, Families> || ...);

/// The target has a register of this many lanes, and the library has a multiplier for it. AVX
/// without AVX2 does not count, because it has no 256-bit integer instructions.
template <int Lanes>
concept OneRegister =
    UsesArchitecture<Lanes, xsimd::sse2, xsimd::avx2, xsimd::avx512f, xsimd::neon64, xsimd::sve>;

/// One lane in a scalar register, with the members of `xsimd::batch` that `Vector` uses.
template <class T>
struct ScalarRegister {
  using register_type = T;
  T data;

  ISOSIMD_INLINE static ScalarRegister broadcast(T value) { return {value}; }
  ISOSIMD_INLINE static ScalarRegister load_unaligned(const T* source) { return {*source}; }
  ISOSIMD_INLINE void store_unaligned(T* destination) const { *destination = data; }
};

/// One register of `Lanes` values of T.
template <class T, int Lanes>
using Register =
    std::conditional_t<Lanes == 1, ScalarRegister<T>, xsimd::batch<T, Architecture<Lanes>>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

// An `Architecture` has the same machine registers as the one that xsimd chose.
namespace xsimd::types {

template <class T, int Lanes>
struct has_simd_register<T, isosimd::detail::Architecture<Lanes>>
    : has_simd_register<T, typename isosimd::detail::Architecture<Lanes>::Chosen> {};

template <class T, int Lanes>
struct simd_register<T, isosimd::detail::Architecture<Lanes>> {
  using Chosen = typename isosimd::detail::Architecture<Lanes>::Chosen;
  using register_type = typename simd_register<T, Chosen>::register_type;
  register_type data;
  // NOLINTNEXTLINE(google-explicit-constructor): xsimd passes a batch to intrinsics.
  ISOSIMD_INLINE operator register_type() const noexcept { return data; }
};

template <class T, int Lanes>
struct get_bool_simd_register<T, isosimd::detail::Architecture<Lanes>> {
  using Chosen = typename isosimd::detail::Architecture<Lanes>::Chosen;
  struct type {  // NOLINT(readability-identifier-naming): xsimd asks for this name.
    using register_type = typename get_bool_simd_register_t<T, Chosen>::register_type;
    register_type data;
    // NOLINTNEXTLINE(google-explicit-constructor): xsimd passes a batch_bool to intrinsics.
    ISOSIMD_INLINE operator register_type() const noexcept { return data; }
  };
};

}  // namespace xsimd::types
