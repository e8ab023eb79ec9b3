/// \file
/// Any number of 64-bit lanes, held in the widest registers that the target has.
#pragma once

#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/core/unrolled.hpp>
#include <isosimd/detail/simd/generic/registers.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A register, with the compiler's own lane-wise operators. A kernel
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
template <class T, int Lanes, bool Native = register_lanes(Lanes) == Lanes>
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
  static constexpr int part_lanes = register_lanes(Lanes);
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

/// An intrinsic's register as a vector.
template <class V, class Register>
ISOSIMD_INLINE inline V from_register(Register x) {
  return {__builtin_bit_cast(typename V::Register, x)};
}

/// The operand of a product step: a vector, a slot, or one lane's value for all lanes.
template <class V, class Operand>
ISOSIMD_INLINE inline V as_vector(const Operand& operand) {
  if constexpr (std::is_same_v<Operand, typename V::Lane>) {
    return V::splat(operand);
  } else {
    return operand;
  }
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
