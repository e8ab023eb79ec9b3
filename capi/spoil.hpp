// What a failed call leaves in place of keys and shared secrets.
#pragma once

#include "implementation.hpp"

namespace capi {

/// Fills `output` with unpredictable bytes from 0x80 to 0xbf, without allocating. Zeros would be a
/// valid key and a known secret. These bytes are never a valid key: as an exponent each is below
/// -64, and as the last byte of a public key it makes a number above p.
void spoil(Output output) noexcept;

}  // namespace capi
