// A key-exchange service with a thread for each client. The batcher answers a lone client as fast
// as a single call would, and fills the lanes by itself when there are many.
//
//   service [REQUESTS]    runs so many from each client, at a light and at a heavy load
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

namespace {

using Nike = isosimd::Ctidh<isosimd::Ctidh512>;
using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

class Server {
 public:
  [[nodiscard]] Nike::PublicKey public_key() { return batcher_.public_key(secret_).value(); }

  /// Any number of threads may call it. A bad key costs only its sender an answer.
  isosimd::Result<Nike::SharedSecret> answer(std::span<const std::uint8_t> received) {
    const auto peer = batcher_.validate(received);
    return peer ? batcher_.derive(secret_, *peer) : peer.error();
  }

 private:
  Nike::SecretKey secret_ = Nike::SecretKey::generate().value();
  isosimd::Batcher<Nike> batcher_;
};

/// Whether every client got the secret that it expected.
bool simulate(Server& server, std::size_t clients, std::size_t requests) {
  std::vector<Nike::SecretKey> secrets;
  while (secrets.size() < clients) secrets.push_back(Nike::SecretKey::generate().value());
  const auto keys = Nike::public_key_batch(secrets, isosimd::Threads{0}).value();
  const auto expected =
      Nike::derive_batch(secrets, server.public_key(), isosimd::Threads{0}).value();

  std::vector<double> latencies(clients * requests);
  std::atomic<bool> all_right = true;
  const auto client = [&](std::size_t number) {
    for (std::size_t i = 0; i < requests; ++i) {
      const auto sent = Clock::now();
      const auto answer = server.answer(keys[number].to_bytes());
      latencies[number * requests + i] = Milliseconds(Clock::now() - sent).count();
      if (!answer || *answer != expected[number]) all_right = false;
    }
  };
  const auto start = Clock::now();
  std::vector<std::thread> threads;
  while (threads.size() < clients) threads.emplace_back(client, threads.size());
  for (std::thread& thread : threads) thread.join();

  const double each = Milliseconds(Clock::now() - start).count() / double(latencies.size());
  std::ranges::sort(latencies);
  std::printf("%7zu %11.1f %10.0f %10.0f\n", clients, 1e3 / each, latencies[latencies.size() / 2],
              latencies.back());
  return all_right;
}

}  // namespace

int main(int argc, char** argv) {
  char* end = nullptr;
  const long count = argc > 1 ? std::strtol(argv[1], &end, 10) : 8;
  if (argc > 2 || count < 1 || count > 100'000 || (end != nullptr && *end != '\0')) {
    std::fputs("usage: service [REQUESTS], from 1 to 100000\n", stderr);
    return 2;
  }

  Server server;
  const auto refusal = server.answer(Nike::PublicKey::Bytes{1});
  std::printf("A bad key is told: %s\n\n", describe(refusal.error()).data());
  std::puts("clients  per second  median ms  longest ms");
  const auto requests = static_cast<std::size_t>(count);
  const std::size_t many = 16 * std::size_t{std::max(1U, std::thread::hardware_concurrency())};
  if (simulate(server, 1, requests) && simulate(server, many, requests)) return 0;
  std::fputs("A client got a wrong answer.\n", stderr);
  return 1;
}
