/// \file
/// Any number of 64-bit lanes, held in the widest xsimd batches that the target has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <isosimd/core/config.hpp>
#include <isosimd/core/unrolled.hpp>
#include <isosimd/simd/vector_length.hpp>
#include <type_traits>

// GCC 12 warns about the deliberately undefined operands inside its own AVX-512 intrinsics.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most lanes of a batch that divide `Lanes`; one means that scalars stand in.
template <class T, int Lanes>
constexpr int native_lanes() {
  if constexpr (Lanes % 8 == 0 && !std::is_void_v<xsimd::make_sized_batch_t<T, 8>>) return 8;
#if !defined(__AVX__) || defined(__AVX2__)  // Plain AVX has no 256-bit integer operations.
  if constexpr (Lanes % 4 == 0 && !std::is_void_v<xsimd::make_sized_batch_t<T, 4>>) return 4;
#endif
  if constexpr (Lanes % 2 == 0 && !std::is_void_v<xsimd::make_sized_batch_t<T, 2>>) return 2;
  return 1;
}

#if defined(__AVX512F__) || defined(__aarch64__)
inline constexpr int vector_registers = 32;
#else
inline constexpr int vector_registers = 16;
#endif

/// The register behind an xsimd batch, with the compiler's own lane-wise operators. A kernel
/// inlines thousands of them, and compiles several times faster without a function around each.
template <class T, int Lanes>
struct NativeRegister {
  using type [[gnu::vector_size(sizeof(T) * Lanes)]] = T;
};

template <class T>
struct NativeRegister<T, 1> {
  using type = T;
};

/// `Lanes` lanes in memory: a literal type, which loads by conversion and stores by assignment.
template <class V>
struct alignas(V::part_lanes * sizeof(typename V::Lane)) VectorSlot {
  typename V::Lane lane[std::size_t{V::lanes}];

  static constexpr VectorSlot splat(typename V::Lane value) {
    VectorSlot slot{};
    for (auto& x : slot.lane) x = value;
    return slot;
  }

  // NOLINTNEXTLINE(google-explicit-constructor): a slot is used wherever a vector is.
  ISOSIMD_INLINE operator V() const { return V::load(lane); }

  ISOSIMD_INLINE VectorSlot& operator=(V value) {
    value.store(lane);
    return *this;
  }
};

/// `Lanes` values of T (std::uint64_t or double) in registers. This is the case of one register.
/// The operators are friends, so that they also apply to slots.
template <class T, int Lanes, bool Native = native_lanes<T, Lanes>() == Lanes>
struct Vector {
  using Lane = T;
  using Slot = VectorSlot<Vector>;
  using Register = typename NativeRegister<T, Lanes>::type;
  static constexpr int lanes = Lanes;
  static constexpr int part_lanes = Lanes;
  static constexpr int parts = 1;

  Register data;

  ISOSIMD_INLINE static Vector splat(T value) { return {value - Register{}}; }

  ISOSIMD_INLINE static Vector load(const T* source) {
    Register data;
    __builtin_memcpy(&data, source, sizeof data);
    return {data};
  }

  ISOSIMD_INLINE void store(T* destination) const {
    const Register copy = data;
    __builtin_memcpy(destination, &copy, sizeof copy);
  }

  ISOSIMD_INLINE friend Vector operator+(Vector x, Vector y) { return {x.data + y.data}; }
  ISOSIMD_INLINE friend Vector operator-(Vector x, Vector y) { return {x.data - y.data}; }
  ISOSIMD_INLINE friend Vector operator&(Vector x, Vector y) { return {x.data & y.data}; }
  ISOSIMD_INLINE friend Vector operator|(Vector x, Vector y) { return {x.data | y.data}; }
  ISOSIMD_INLINE friend Vector operator^(Vector x, Vector y) { return {x.data ^ y.data}; }
  ISOSIMD_INLINE friend Vector operator<<(Vector x, int bits) { return {x.data << bits}; }
  ISOSIMD_INLINE friend Vector operator>>(Vector x, int bits) { return {x.data >> bits}; }
};

/// More lanes than the target has in one register: two halves.
template <class T, int Lanes>
struct Vector<T, Lanes, false> {
  using Lane = T;
  using Slot = VectorSlot<Vector>;
  static constexpr int lanes = Lanes;
  static constexpr int part_lanes = native_lanes<T, Lanes>();
  static constexpr int parts = Lanes / part_lanes;
  using Low = Vector<T, parts / 2 * part_lanes>;
  using High = Vector<T, Lanes - Low::lanes>;

  Low low;
  High high;

  ISOSIMD_INLINE static Vector splat(T value) { return {Low::splat(value), High::splat(value)}; }

  ISOSIMD_INLINE static Vector load(const T* source) {
    return {Low::load(source), High::load(source + Low::lanes)};
  }

  ISOSIMD_INLINE void store(T* destination) const {
    low.store(destination);
    high.store(destination + Low::lanes);
  }

  ISOSIMD_INLINE friend Vector operator+(Vector x, Vector y) {
    return {x.low + y.low, x.high + y.high};
  }
  ISOSIMD_INLINE friend Vector operator-(Vector x, Vector y) {
    return {x.low - y.low, x.high - y.high};
  }
  ISOSIMD_INLINE friend Vector operator&(Vector x, Vector y) {
    return {x.low & y.low, x.high & y.high};
  }
  ISOSIMD_INLINE friend Vector operator|(Vector x, Vector y) {
    return {x.low | y.low, x.high | y.high};
  }
  ISOSIMD_INLINE friend Vector operator^(Vector x, Vector y) {
    return {x.low ^ y.low, x.high ^ y.high};
  }
  ISOSIMD_INLINE friend Vector operator<<(Vector x, int bits) {
    return {x.low << bits, x.high << bits};
  }
  ISOSIMD_INLINE friend Vector operator>>(Vector x, int bits) {
    return {x.low >> bits, x.high >> bits};
  }
};

template <int Lanes>
using IntegerVector = Vector<std::uint64_t, Lanes>;

template <int Lanes>
using FloatVector = Vector<double, Lanes>;

/// A one-register vector as an xsimd batch, for the operations that have no operator.
template <class T, int Lanes>
ISOSIMD_INLINE inline auto as_batch(Vector<T, Lanes> x) {
  using Batch = xsimd::make_sized_batch_t<T, std::size_t{Lanes}>;
  return Batch(__builtin_bit_cast(typename Batch::register_type, x.data));
}

/// An intrinsic's or a batch's register as a vector.
template <class V, class Register>
ISOSIMD_INLINE inline V from_register(Register x) {
  return {__builtin_bit_cast(typename V::Register, x)};
}

/// The same bits, read as lanes of another type.
template <class To, class T, int Lanes>
ISOSIMD_INLINE inline Vector<To, Lanes> lanes_as(Vector<T, Lanes> x) {
  if constexpr (Vector<T, Lanes>::parts == 1) {
    return from_register<Vector<To, Lanes>>(x.data);
  } else {
    return {lanes_as<To>(x.low), lanes_as<To>(x.high)};
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
