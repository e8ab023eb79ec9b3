// SHAKE256 against Python's hashlib, around the block size of 136 bytes.
#include <isosimd/simd/shake.hpp>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <span>

#include "support/hex.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using support::Bytes;

namespace {

/// Eight bytes at three offsets of `hashlib.shake_256(bytes(i % 251 for i in range(length)))`.
struct Answer {
  std::size_t length;
  const char* at_0;
  const char* at_132;
  const char* at_268;
};

constexpr std::array<Answer, 12> answers{{
    {0, "46b9dd2b0ba88d13", "9e3b1fdd943b6aec", "73cdcd0fab882c45"},
    {1, "b8d01df855f70758", "4ee846ff4e55e891", "fcbc5b75e5aa8fd7"},
    {7, "552294355aff5c43", "60dcb7e3a04db481", "1fe84dba19f151bc"},
    {8, "b44dae93f2360c49", "4605216d900d5a30", "3c087acb225139e1"},
    {134, "391d31c757ba04f9", "6d1935873e3aafb3", "d6d09afc1b8bc81f"},
    {135, "c45dae624ad8a2f5", "d041b8f96e77d6d9", "97a138194629fc4b"},
    {136, "b7ff4073b3f5a8ea", "b7d7df09be06d831", "91962dfbaa95eb70"},
    {137, "01d90952c642a5eb", "4fb93828a21bc936", "96aec260c660fb61"},
    {271, "946985982420b824", "9d1be0cf6a62a5a1", "ce26d840da3ea093"},
    {272, "e3299fa992163e7f", "03eac7f7d833d48b", "b3c021b5a1ff3b07"},
    {273, "3bf949e3523de3b5", "697a7dc187bbc1a7", "a11afbe453670260"},
    {1000, "34833f03ed88bb5f", "5dc83f6e41c0e2b4", "073c6bdad4492c1d"},
}};

/// 280 bytes of output, absorbed and squeezed `step` bytes at a time.
Bytes digest(std::span<const std::uint8_t> message, std::size_t step) {
  Shake256 shake;
  for (std::size_t at = 0; at < message.size(); at += step) {
    shake.absorb(message.subspan(at, std::min(step, message.size() - at)));
  }
  Bytes output(280);
  for (std::size_t at = 0; at < output.size(); at += step) {
    shake.squeeze(std::span(output).subspan(at, std::min(step, output.size() - at)));
    shake.squeeze({});
  }
  return output;
}

}  // namespace

TEST_CASE("SHAKE256 matches hashlib however the bytes are split") {
  const auto step = GENERATE(as<std::size_t>(), 1, 135, 136, 137, 1000);
  for (const Answer& answer : answers) {
    CAPTURE(step, answer.length);
    Bytes message(answer.length);
    for (std::size_t i = 0; i < message.size(); ++i)
      message[i] = static_cast<std::uint8_t>(i % 251);
    const Bytes output = digest(message, step);
    CHECK(support::hex(std::span(output).subspan(0, 8)) == answer.at_0);
    CHECK(support::hex(std::span(output).subspan(132, 8)) == answer.at_132);
    CHECK(support::hex(std::span(output).subspan(268, 8)) == answer.at_268);
  }
}

TEMPLATE_TEST_CASE_SIG("Each lane of SHAKE256 is its own stream", "", ((std::size_t N), N), 3, 8,
                       9) {
  support::SeededRandom random;
  for (const Answer& answer : answers) {
    std::array<Bytes, N> messages;
    std::array<Bytes, N> digests;
    std::array<std::span<const std::uint8_t>, N> inputs;
    std::array<std::span<std::uint8_t>, N> outputs;
    for (std::size_t lane = 0; lane < N; ++lane) {
      messages[lane].resize(answer.length);
      random(messages[lane]);
      digests[lane].resize(280);
      inputs[lane] = messages[lane];
      outputs[lane] = digests[lane];
    }
    Shake256Lanes<N> shake;
    shake.absorb(inputs);
    shake.squeeze(outputs);
    for (std::size_t lane = 0; lane < N; ++lane)
      CHECK(digests[lane] == digest(messages[lane], 1000));
  }
}
