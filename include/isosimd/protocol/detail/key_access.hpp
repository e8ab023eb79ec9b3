/// \file
/// Gives the protocols access to the private bytes of their keys.
#pragma once

#include <isosimd/core/detail/config.hpp>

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
