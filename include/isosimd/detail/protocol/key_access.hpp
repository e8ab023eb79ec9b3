/// \file
/// The way in to the bytes of keys, for the protocols that make and use them.
#pragma once

#include <isosimd/detail/core/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

struct KeyAccess {
  template <class Key>
  static Key blank() {
    return Key();
  }

  template <class Key>
  static auto& bytes(Key& key) {
    return key.bytes_;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
