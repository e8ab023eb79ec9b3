// The message that goes with each of the tests' own signatures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "own_signatures.hpp"

namespace test::sqisign {

inline std::vector<std::uint8_t> message_of(const OwnSignature& own) {
  std::vector<std::uint8_t> message(own.message_size);
  for (std::size_t i = 0; i < message.size(); ++i) {
    message[i] = static_cast<std::uint8_t>(7 * i + message.size());
  }
  return message;
}

}  // namespace test::sqisign
