// What every C function does around its work.
#pragma once

#include <algorithm>
#include <cstring>
#include <new>

#include "choice.hpp"

namespace capi {

template <class... Spans>
bool any_null(Spans... spans) {
  return ((spans.data() == nullptr && !spans.empty()) || ...);
}

/// Whether the buffer is exactly `count` items long.
inline bool holds(Input buffer, std::size_t count, std::size_t item_size) {
  return buffer.size() % item_size == 0 && buffer.size() / item_size == count;
}

template <class T>
Output bytes_of(T* items, std::size_t count) {
  return {reinterpret_cast<std::uint8_t*>(items), std::span(items, count).size_bytes()};
}

/// Calls `body` with the backend of `set` if there is one, and zeroes `output` if that fails.
template <class Body>
int call(int set, Output output, Body body) {
  if (any_null(output)) return ISOSIMD_NULL_POINTER;
  int status = choice().target != nullptr ? ISOSIMD_UNKNOWN_SET : choice().status;
  try {
    if (const Backend* backend = choice().backend(set)) status = body(*backend);
  } catch (const std::bad_alloc&) {
    status = ISOSIMD_OUT_OF_MEMORY;
  }
  if (status != ISOSIMD_OK) std::ranges::fill(output, 0);
  return status;
}

/// An `isosimd_curve` is a seal, and then the key's bytes. The seal has their number, since the
/// sets with keys of one length share their curves.
class Sealed {
 public:
  explicit Sealed(const Backend& backend)
      : size_(backend.public_key_size), seal_(0x6576'7275'6300'0000 + size_) {}

  void fill(isosimd_curve& curve, const std::uint8_t* bytes) const {
    curve = {};
    std::memcpy(curve.opaque, &seal_, sizeof seal_);
    std::memcpy(curve.opaque + sizeof seal_, bytes, size_);
  }

  /// Null unless `fill` has made it.
  [[nodiscard]] const std::uint8_t* open(const isosimd_curve& curve) const {
    const bool intact = std::memcmp(curve.opaque, &seal_, sizeof seal_) == 0;
    return intact ? curve.opaque + sizeof seal_ : nullptr;
  }

 private:
  std::size_t size_;
  std::uint64_t seal_;
};

/// The bytes of the base curve, for any set.
inline constexpr isosimd_curve zeros{};

}  // namespace capi
