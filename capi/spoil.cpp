#include "spoil.hpp"

#include <isosimd/core/random.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/simd/shake.hpp>

#include <array>
#include <atomic>

#include "linux.hpp"

namespace capi {

void spoil(Output output) noexcept {
  if (output.empty()) return;
  isosimd::detail::without_trace([&] {
    // The system's generator may fail here too. The hash's other inputs then still make the output
    // unpredictable.
    isosimd::SecretBytes<32> seed;
    static_cast<void>(isosimd::SystemRandom()(seed));
    static constinit std::atomic<std::uint64_t> calls = 0;
    const std::array<std::uint64_t, 2> occasion{calls++, isosimd::detail::process_id()};

    isosimd::Shake256 shake;
    shake.absorb(seed);
    shake.absorb(randomness_from_start());
    shake.absorb({reinterpret_cast<const std::uint8_t*>(occasion.data()), sizeof occasion});
    shake.squeeze(output);
    for (std::uint8_t& byte : output) byte = static_cast<std::uint8_t>(0x80 | (byte & 0x3f));
  });
}

}  // namespace capi
