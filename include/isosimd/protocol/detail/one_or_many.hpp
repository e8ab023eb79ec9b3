/// \file
/// An argument of the batch calls that is a span or a single key.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <concepts>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A span of keys, or one key that is used for every item. It does not own them.
template <class Key>
class OneOrMany {
 public:
  OneOrMany() = default;
  OneOrMany(const Key& key) : keys_(&key, 1), repeats_(true) {}
  OneOrMany(const Key* keys, std::size_t count) : keys_(keys, count) {}
  template <class Range>
    requires std::convertible_to<const Range&, std::span<const Key>>
  OneOrMany(const Range& keys) : keys_(keys) {}

  [[nodiscard]] bool repeats() const { return repeats_; }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  const Key& operator[](std::size_t item) const { return keys_[repeats_ ? 0 : item]; }

 private:
  std::span<const Key> keys_;
  bool repeats_ = false;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
