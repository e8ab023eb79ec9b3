/// \file
/// Any number of 64-bit lanes, held in the widest registers that the target has.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/unrolled.hpp>
#include <isosimd/simd/detail/registers.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The compiler's own vector type, whose operators work lane by lane.
template <class T, int Lanes>
struct BuiltinVector {
  using type [[gnu::vector_size(sizeof(T) * Lanes)]] = T;
};

template <class T>
struct BuiltinVector<T, 1> {
  using type = T;
};

/// A vector V in memory. Unlike V, it can be a compile-time constant. Converting it to V loads it,
/// and assigning a V stores it.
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

/// `Lanes` values of T (std::uint64_t or double). This is the case of one register.
template <class T, int Lanes, bool FitsRegister = register_lanes(Lanes) == Lanes>
struct Vector {
  using Lane = T;
  using Slot = VectorSlot<Vector>;
  /// The type that intrinsics take, such as `__m256i`.
  using Native = typename Register<T, Lanes>::register_type;
  /// The same bits as lanes of T. x86's integer types have signed lanes.
  using Builtin = typename BuiltinVector<T, Lanes>::type;
  static constexpr int lanes = Lanes;
  static constexpr int part_lanes = Lanes;
  static constexpr int parts = 1;

  Register<T, Lanes> reg;

  ISOSIMD_INLINE static Vector splat(T value) { return {Register<T, Lanes>::broadcast(value)}; }

  /// Never load with `memcpy`. With AVX-512, g++ 12 turns that into a load of one long integer,
  /// and folds it to zero if the source is a constant whose first lane was never assigned.
  ISOSIMD_INLINE static Vector load(const T* source) {
    return {Register<T, Lanes>::load_unaligned(source)};
  }

  ISOSIMD_INLINE void store(T* destination) const { reg.store_unaligned(destination); }

  [[nodiscard]] ISOSIMD_INLINE Builtin builtin() const { return Builtin(reg.data); }

  // A backend inlines thousands of these operators. xsimd's own give the same machine code, but
  // take 1.7 times as long to compile. They are friends so that they also apply to slots.
#define ISOSIMD_OPERATOR(op, Right, right)                      \
  ISOSIMD_INLINE friend Vector operator op(Vector x, Right y) { \
    x.reg.data = Native(Builtin(x.reg.data) op right);          \
    return x;                                                   \
  }
  ISOSIMD_OPERATOR(+, Vector, Builtin(y.reg.data))
  ISOSIMD_OPERATOR(-, Vector, Builtin(y.reg.data))
  ISOSIMD_OPERATOR(&, Vector, Builtin(y.reg.data))
  ISOSIMD_OPERATOR(|, Vector, Builtin(y.reg.data))
  ISOSIMD_OPERATOR(^, Vector, Builtin(y.reg.data))
  ISOSIMD_OPERATOR(<<, int, y)
  ISOSIMD_OPERATOR(>>, int, y)
#undef ISOSIMD_OPERATOR
};

/// More lanes than one register holds: a low and a high vector, which may be split again.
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

/// The bits of an intrinsic's result, or of a builtin vector, as a V.
template <class V, class Bits>
ISOSIMD_INLINE inline V from_register(Bits x) {
  return {{__builtin_bit_cast(typename V::Native, x)}};
}

/// Loads a factor, which is a vector, a slot, or one value to broadcast to all lanes.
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
  if constexpr (Lanes == 1) {
    return from_register<Vector<To, 1>>(x.reg.data);
  } else if constexpr (OneRegister<Lanes>) {
    return {xsimd::bitwise_cast<To>(x.reg)};
  } else {
    return {lanes_as<To>(x.low), lanes_as<To>(x.high)};
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
