// The work on a set's keys that needs no field. It gains nothing from lanes, so it is compiled
// once, and not for each target.
#pragma once

#include <string_view>

#include "implementation.hpp"

namespace capi {

/// The arrays of two entries are indexed by ISOSIMD_PUBLIC_KEY and ISOSIMD_SECRET_KEY. Their
/// functions check a secret key, but only the length of a public key.
struct KeySpace {
  std::size_t pem_size[2];
  std::span<const std::uint32_t> primes;
  int twos;

  int (*from_seed)(Output secret_key, std::span<const std::uint8_t, 32> seed);
  int (*from_source)(Output secret_key, isosimd_random_source source, void* context);
  int (*check_secret_key)(Input secret_key);
  int (*to_pem[2])(std::span<char> text, Input key);
  int (*from_pem[2])(Output key, std::string_view text, std::span<char> cause);
  void (*twist)(std::uint8_t* twisted, const std::uint8_t* key);
};

const KeySpace& key_space(const Implementation& code);

}  // namespace capi
