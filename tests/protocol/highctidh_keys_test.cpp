// Secret keys from streams of bytes, as highctidh makes them.
#include <array>
#include <bit>
#include <catch2/catch.hpp>
#include <functional>
#include <string>
#include <vector>

#include "instances/nike.hpp"
#include "support/vectors.hpp"

using namespace isosimd;
using support::Bytes;
using support::hex;

namespace {

constexpr std::size_t stream_size = 1 << 16;

/// RFC 8439, with the nonce 0 and from block 0.
Bytes chacha20(const Bytes& key) {
  std::array<std::uint32_t, 16> input{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  std::memcpy(&input[4], key.data(), 32);
  Bytes stream(stream_size);
  for (std::size_t at = 0; at < stream.size(); at += 64, ++input[12]) {
    auto x = input;
    for (std::size_t quarter = 0; quarter < 80; ++quarter) {
      const auto word = [&](std::size_t row) -> std::uint32_t& {
        return x[4 * row + (quarter + row * (quarter / 4 % 2)) % 4];
      };
      for (std::size_t row = 0; const int rotation : {16, 12, 8, 7}) {
        word(row) += word(row + 1);
        word(3 - row) = std::rotl(word(3 - row) ^ word(row), rotation);
        row ^= 2;
      }
    }
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += input[i];
    std::memcpy(&stream[at], x.data(), 64);
  }
  return stream;
}

/// A coarse stream has only 512 different words, so it is full of ties.
Bytes stream_of(const std::string& kind, const Bytes& seed) {
  if (kind == "chacha20") return chacha20(seed);
  Bytes stream(stream_size);
  Shake256 shake;
  shake.absorb(seed);
  shake.squeeze(stream);
  for (std::size_t at = 0; kind == "coarse" && at < stream.size(); at += 4)
    std::memset(&stream[at + 1], stream[at + 3] % 2 == 1 ? 0xff : 0, 3);
  return stream;
}

struct Recorder {
  Bytes stream;
  std::size_t used = 0;
  std::vector<int> sizes{};

  bool operator()(std::span<std::uint8_t> bytes) {
    if (used + bytes.size() > stream.size()) return false;
    std::memcpy(bytes.data(), &stream[used], bytes.size());
    used += bytes.size();
    sizes.push_back(static_cast<int>(bytes.size()));
    return true;
  }
};

template <class Set>
void check_record(const support::Record& record) {
  using Nike = Ctidh<Set>;
  Recorder source{stream_of(record.text("stream"), record.bytes("seed"))};
  const auto key = Nike::SecretKey::generate_like_highctidh(source).value();
  CHECK(hex(key.to_bytes()) == hex(record.bytes("sk")));
  CHECK(source.sizes == record.numbers("sizes"));
  if (record.has("pk")) CHECK(hex(Nike::public_key(key)->to_bytes()) == hex(record.bytes("pk")));
}

/// Of 100 keys from each kind of stream, and of how many bytes each took.
template <class Set>
std::string digest_of_keys() {
  Shake256 digest;
  for (const char* kind : {"shake256", "coarse"}) {
    for (std::uint8_t seed = 0; seed < 100; ++seed) {
      Recorder source{stream_of(kind, {seed})};
      digest.absorb(Ctidh<Set>::SecretKey::generate_like_highctidh(source)->to_bytes());
      digest.absorb(detail::word_bytes(source.used));
    }
  }
  Bytes bytes(8);
  digest.squeeze(bytes);
  return hex(bytes);
}

}  // namespace

TEST_CASE("seeded keys and requests match highctidh's records") {
  for (const auto& record : support::read_vectors("ctidh-seeded.rsp")) {
    CAPTURE(record.text("count"));
    const int set = record.number("set");
    (set == 511    ? check_record<Ctidh511>
     : set == 512  ? check_record<Ctidh512>
     : set == 1024 ? check_record<Ctidh1024>
                   : check_record<Ctidh2048>)(record);
  }
}

TEST_CASE("seeded keys have the digest that highctidh's have") {
  CHECK(digest_of_keys<Ctidh511>() == "fe417d8ff4067469");
  CHECK(digest_of_keys<Ctidh512>() == "f8324395e0ae7c40");
  CHECK(digest_of_keys<Ctidh1024>() == "c9676649e1006107");
  CHECK(digest_of_keys<Ctidh2048>() == "5594c23c2f59dde7");
}

TEST_CASE("a source that fails or is stuck gives an error and no key") {
  using Key = Ctidh<Ctidh1024>::SecretKey;
  for (const int byte : {0, 1, 0x55, 0xff}) {
    const auto stuck = [&](std::span<std::uint8_t> bytes) {
      std::memset(bytes.data(), byte, bytes.size());
      return true;
    };
    CHECK(Key::generate_like_highctidh(stuck).error() == Error::random_source_failed);
  }
  for (const std::size_t length : {0U, 16U, 500U}) {
    Recorder source{stream_of("shake256", {})};
    source.stream.resize(length);
    CHECK(Key::generate_like_highctidh(source).error() == Error::random_source_failed);
  }
  CHECK(Key::from_bytes(Key::generate_like_highctidh()->to_bytes()).has_value());
}
