// A wallet acts with one key on many curves, on all cores, to find the payment meant for it.
// The set is that of Monero's draft for Jamtis addresses, and may still change.
//
//   scan [CURVES]
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

struct Ctidh1021 {
  /// 8 * (the odd primes up to 751, without 557 and 701) - 1.
  using Prime = isosimd::Prime<
      "0x1fd04e89171530f63bd415afc218e1e270e771eb8c5c1bac030657cffee69570f10f756730bb071aa215"
      "4816408329ea26c7e2a90f45091485761db82af03257c5e36d7cef41e26da2ddaaebc30ead34f502250b54"
      "f9f062a9cfe9bc6eb1d3f43d8f91faa5d1b523497188f200c11574142ed7966746e91b933240af49ca5f47">;
  static constexpr int base_coefficient = 6;  // The keys lie on the surface.
  static constexpr std::array batch_sizes{3, 4, 3, 4, 6, 5, 6, 6, 6,  8,
                                          7, 7, 6, 8, 8, 8, 5, 6, 13, 11};
  static constexpr std::array batch_bounds{3, 5, 5, 6, 6, 6, 6, 6, 6, 6,
                                           6, 6, 6, 6, 6, 6, 4, 6, 6, 4};
};
using Nike = isosimd::Ctidh<Ctidh1021>;
using Group = isosimd::ClassGroup<Ctidh1021>;
constexpr isosimd::Threads all_cores{0};

/// Stands for the blockchain: the curves [first, last), of which every 16th is damaged.
static std::vector<Nike::PublicKey::Bytes> download(unsigned long first, unsigned long last) {
  std::vector<Group::Exponents> vectors(last - first);
  for (auto number = first; number < last; ++number) {
    for (std::size_t bit = 0; bit < 20; ++bit) vectors[number - first][9 + bit] = number >> bit & 1;
  }
  std::vector<Nike::PublicKey::Bytes> block;
  for (const auto& key : Group::act_batch_vartime(vectors, Nike::PublicKey::base(), all_cores))
    block.push_back(key.to_bytes());
  for (std::size_t i = 0; i < block.size(); i += 16) block[i][0] ^= 1;
  return block;
}

int main(int argc, char** argv) {
  char* end = nullptr;
  const unsigned long count = argc > 1 ? std::strtoul(argv[1], &end, 10) : 500;
  if (argc > 2 || count < 1 || count > 1'000'000 || (end != nullptr && *end != '\0')) {
    std::fputs("usage: scan [CURVES], from 1 to 1000000\n", stderr);
    return 2;
  }
  const auto wallet = Nike::SecretKey::generate().value();
  const auto sender = Nike::SecretKey::generate().value();
  const auto payment = Nike::derive(sender, Nike::public_key(wallet).value()).value();

  const auto block_size = 16 * Nike::lanes * std::max(1U, std::thread::hardware_concurrency());
  std::size_t scanned = 0, found = 0;
  std::chrono::duration<double> time{};
  for (unsigned long done = 0; done < count;) {
    auto block = download(done, std::min<unsigned long>(done + block_size, count));
    if ((done += block.size()) == count) block.back() = Nike::public_key(sender)->to_bytes();

    const auto start = std::chrono::steady_clock::now();
    std::vector<Nike::PublicKey> curves;
    for (const auto& curve : Nike::validate_batch(block, all_cores)) {
      if (curve) curves.push_back(*curve);
    }
    for (const auto& secret : Nike::derive_batch(wallet, curves, all_cores).value())
      found += secret == payment ? 1U : 0U;
    time += std::chrono::steady_clock::now() - start;
    scanned += curves.size();
    std::fprintf(stderr, "\r%lu of %lu curves, %.1f valid ones per second ", done, count,
                 static_cast<double>(scanned) / time.count());
  }
  std::printf("\nScanned %zu, skipped %zu as invalid, found %zu.\n", scanned, count - scanned,
              found);
  return found == 1 ? 0 : 1;
}
