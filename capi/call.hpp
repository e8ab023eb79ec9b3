// The wrapper around every C function's work: the choice of target, errors, and wiping.
#pragma once

#include <isosimd/core/detail/exceptions.hpp>
#include <isosimd/core/detail/wipe.hpp>

#include <algorithm>
#include <cstring>

#include "choice.hpp"
#include "key_space.hpp"
#include "spoil.hpp"

namespace capi {

template <class... Spans>
bool any_null(Spans... spans) {
  return ((spans.data() == nullptr && !spans.empty()) || ...);
}

/// The first status of a batch that is not ISOSIMD_OK, if there is one.
inline int first_failure(std::span<const int> statuses) {
  const auto failure = std::ranges::find_if(statuses, [](int item) { return item != ISOSIMD_OK; });
  return failure != statuses.end() ? *failure : ISOSIMD_OK;
}

/// Whether the buffer is exactly `count` items long.
inline bool holds(Input buffer, std::size_t count, std::size_t item_size) {
  return buffer.size() % item_size == 0 && buffer.size() / item_size == count;
}

/// An output that a failed call fills with zeros: curves, text, numbers or pointers, for which
/// zeros are no usable value. A plain `Output` holds keys or shared secrets, and is filled by
/// `spoil`.
struct ZeroedOutput : Output {
  explicit ZeroedOutput(Output bytes) : Output(bytes) {}
};

template <class T>
ZeroedOutput bytes_of(T* items, std::size_t count) {
  return ZeroedOutput(
      {reinterpret_cast<std::uint8_t*>(items), std::span(items, count).size_bytes()});
}

/// The stack to wipe after a C function. It covers the frames above those that the protocols wipe
/// themselves, which hold copies of keys.
inline constexpr std::size_t wiped_stack = isosimd::detail::stack_for_keys(sizeof(isosimd_curve));

/// Calls `body` with the self-tested `Code` of `set`. Running out of memory becomes a status.
template <class Code, class Body>
int with_tested(int set, Body body) {
  int status = ISOSIMD_OUT_OF_MEMORY;
  if (!isosimd::detail::prepare_to_throw()) return status;
  isosimd::detail::finds_memory([&] {
    const auto tested = choice().tested<Code>(set);
    status = tested.code != nullptr ? body(*tested.code) : tested.status;
  });
  return status;
}

/// As `with_tested` for CTIDH, and then wipes the registers and the stack.
template <class Body>
int with_implementation(int set, Body body) {
  int status = ISOSIMD_OUT_OF_MEMORY;
  isosimd::detail::without_trace<wiped_stack>(
      [&] { status = with_tested<Implementation>(set, body); });
  return status;
}

/// As `with_implementation`. A failure leaves nothing of use in `output`.
template <class Body>
int call(int set, Output output, Body body) {
  if (any_null(output)) return ISOSIMD_NULL_POINTER;
  const int status = with_implementation(set, body);
  if (status != ISOSIMD_OK) spoil(output);
  return status;
}

template <class Body>
int call(int set, ZeroedOutput output, Body body) {
  if (any_null(output)) return ISOSIMD_NULL_POINTER;
  const int status = with_implementation(set, body);
  if (status != ISOSIMD_OK) std::ranges::fill(output, 0);
  return status;
}

/// Writes and reads an `isosimd_curve`, which is an 8-byte tag followed by the key's bytes. The tag
/// includes the key's length and not the set, since sets with keys of one length share their
/// curves.
class CurveFormat {
 public:
  explicit CurveFormat(const Implementation& code)
      : size_(code.public_key_size), tag_(0x6576'7275'6300'0000 + size_) {}

  void write(isosimd_curve& curve, const std::uint8_t* bytes) const {
    curve = {};
    std::memcpy(curve.opaque, &tag_, sizeof tag_);
    std::memcpy(curve.opaque + sizeof tag_, bytes, size_);
  }

  /// The key's bytes, or null if the tag is wrong.
  [[nodiscard]] const std::uint8_t* read(const isosimd_curve& curve) const {
    const bool intact = std::memcmp(curve.opaque, &tag_, sizeof tag_) == 0;
    return intact ? curve.opaque + sizeof tag_ : nullptr;
  }

 private:
  std::size_t size_;
  std::uint64_t tag_;
};

/// The bytes of the base curve, for any set.
inline constexpr isosimd_curve zeros{};

}  // namespace capi
