/// \file
/// SHAKE256 for several public inputs of unequal lengths. `Shake256Lanes` needs equal lengths, and
/// spends time on wiping.
#pragma once

#include <isosimd/protocol/detail/sqisign/encoding.hpp>
#include <isosimd/simd/detail/keccak.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// `digest` becomes the start of SHAKE256(prefix || message). It is at most a block long.
struct HashJob {
  static constexpr std::size_t rate = 136;
  using Block = std::array<std::uint8_t, rate>;

  ByteSpan prefix;
  ByteSpan message;
  std::span<std::uint8_t> digest;

  /// The padding takes at least a byte.
  [[nodiscard]] std::size_t blocks() const { return size() / rate + 1; }

  /// A block of the padded input. It is put together in `spare`, unless it lies in the message.
  [[nodiscard]] const std::uint8_t* block(std::size_t index, Block& spare) const {
    const std::size_t first = index * rate;
    const std::size_t count = std::min(rate, size() - first);
    if (first >= prefix.size() && count == rate) return &message[first - prefix.size()];
    spare = {};
    for (std::size_t i = 0, at = first; i < count; ++i, ++at) {
      spare[i] = at < prefix.size() ? prefix[at] : message[at - prefix.size()];
    }
    if (count < rate) {
      spare[count] ^= 0x1f;
      spare.back() ^= 0x80;
    }
    return spare.data();
  }

 private:
  [[nodiscard]] std::size_t size() const { return prefix.size() + message.size(); }
};

/// The Keccak states of `Width` jobs, which one permutation serves.
template <std::size_t Width>
class HashLanes {
 public:
  /// Absorbs one block of each job that has it, and writes the digests of those that end there.
  void absorb(std::span<const HashJob> jobs, std::size_t index) {
    HashJob::Block spare;
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      if (index >= jobs[lane].blocks()) continue;
      const std::uint8_t* const block = jobs[lane].block(index, spare);
      for (std::size_t i = 0; i < HashJob::rate / 8; ++i) {
        store(word(lane, i), load(word(lane, i)) ^ load(block + 8 * i));
      }
    }
    keccak::permute(state_);
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      if (index + 1 != jobs[lane].blocks()) continue;
      for (std::size_t i = 0; std::uint8_t& byte : jobs[lane].digest) {
        byte = word(lane, i / 8)[i % 8];
        ++i;
      }
    }
  }

  /// The state of one job, for scalar code to go on with.
  HashLanes<1> extracted(std::size_t lane) {
    HashLanes<1> single;
    for (std::size_t i = 0; i < keccak::state_words; ++i) {
      store(single.word(0, i), load(word(lane, i)));
    }
    return single;
  }

 private:
  template <std::size_t>
  friend class HashLanes;

  std::uint8_t* word(std::size_t lane, std::size_t index) {
    return reinterpret_cast<std::uint8_t*>(&state_.words[index]) + 8 * lane;
  }

  static std::uint64_t load(const std::uint8_t* bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }

  static void store(std::uint8_t* bytes, std::uint64_t value) {
    std::memcpy(bytes, &value, sizeof value);
  }

  keccak::State<int{Width}> state_{};
};

/// Runs the jobs, as many at once as a register has lanes. The lanes pay while they hold two jobs,
/// so the longest job of each register ends in scalar code.
ISOSIMD_NOINLINE inline void hash_all(std::span<const HashJob> jobs) {
  constexpr std::size_t width = register_lanes(8);
  for (std::size_t first = 0; first < jobs.size(); first += width) {
    const auto group = jobs.subspan(first, std::min(width, jobs.size() - first));
    std::size_t longest = 0;
    std::size_t shared_blocks = 0;  // those of the second longest job
    for (std::size_t lane = 1; lane < group.size(); ++lane) {
      shared_blocks =
          std::max(shared_blocks, std::min(group[lane].blocks(), group[longest].blocks()));
      if (group[lane].blocks() > group[longest].blocks()) longest = lane;
    }
    HashLanes<width> lanes;
    for (std::size_t index = 0; index < shared_blocks; ++index) lanes.absorb(group, index);
    HashLanes<1> scalar = lanes.extracted(longest);
    for (std::size_t index = shared_blocks; index < group[longest].blocks(); ++index) {
      scalar.absorb(group.subspan(longest, 1), index);
    }
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
