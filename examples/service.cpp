// A key-exchange service that gathers requests into batches under a latency deadline, and serves
// them one by one when the load is too light to fill a batch in time.
//
//   service [REQUESTS]    runs simulated clients at a light and at a heavy load
#include <isosimd/protocol/ctidh.hpp>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <optional>
#include <random>
#include <thread>
#include <vector>

namespace {

using Nike = isosimd::Ctidh<isosimd::Ctidh512>;
using Seconds = std::chrono::duration<double>;
using Time = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

constexpr std::size_t batch_size = Nike::lanes;

Time now() { return std::chrono::steady_clock::now(); }

struct Request {
  std::size_t client;
  Nike::PublicKey::Bytes key;  // As it came from the network: not yet validated.
  Time arrival;
};

/// What serving costs on this machine, and how long a client may be kept waiting.
struct Budget {
  Seconds single;
  Seconds batch;
  Seconds deadline;
};

/// The queue between the network and the server, which decides what is served together.
class Batcher {
 public:
  explicit Batcher(const Budget& budget) : budget_(budget), mean_gap_(budget.single) {}

  void push(const Request& request) {
    const std::lock_guard lock(mutex_);
    if (last_arrival_) mean_gap_ += (request.arrival - *last_arrival_ - mean_gap_) / 4;
    last_arrival_ = request.arrival;
    queue_.push_back(request);
    changed_.notify_one();
  }

  /// Waits for work: a batch, or else one request.
  std::vector<Request> take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !queue_.empty(); });

    // Wait for company only if single calls cannot keep up, and the oldest request can afford it.
    if (mean_gap_ < budget_.single) {
      const Time last_start = queue_.front().arrival + budget_.deadline - budget_.batch;
      changed_.wait_until(lock, last_start, [&] { return queue_.size() >= batch_size; });
    }
    const std::size_t ready = std::min(queue_.size(), batch_size);
    const bool batch_pays = static_cast<double>(ready) * budget_.single > budget_.batch;
    const auto end = queue_.begin() + static_cast<std::ptrdiff_t>(batch_pays ? ready : 1);
    std::vector<Request> taken(queue_.begin(), end);
    queue_.erase(queue_.begin(), end);
    return taken;
  }

 private:
  Budget budget_;
  Seconds mean_gap_;
  std::optional<Time> last_arrival_;
  std::deque<Request> queue_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

/// An answer for each request. A bad key costs only its sender an answer.
std::vector<isosimd::Result<Nike::SharedSecret>> serve(const Nike::SecretKey& secret,
                                                       const std::vector<Request>& requests) {
  if (requests.size() == 1) {
    const auto key = Nike::PublicKey::from_bytes(requests[0].key);
    return {key ? Nike::derive(secret, *key) : key.error()};
  }
  std::vector<Nike::PublicKey::Bytes> received(requests.size());
  std::ranges::transform(requests, received.begin(), &Request::key);
  const auto keys = Nike::validate_batch(received);
  std::vector<Nike::PublicKey> valid;
  for (const auto& key : keys) {
    if (key) valid.push_back(*key);
  }
  const auto shared = Nike::derive_batch(secret, valid);
  std::vector<isosimd::Result<Nike::SharedSecret>> answers;
  for (std::size_t next = 0; const auto& key : keys) {
    if (key && shared) {
      answers.emplace_back((*shared)[next++]);
    } else {
      answers.emplace_back(key ? shared.error() : key.error());
    }
  }
  return answers;
}

/// The simulated clients, with the secret that each expects. The last one sends a bad key.
struct Clients {
  std::vector<Nike::PublicKey::Bytes> keys;
  std::vector<Nike::SharedSecret> expected;

  explicit Clients(const Nike::PublicKey& server) {
    std::vector<Nike::SecretKey> secrets;
    while (secrets.size() < 2 * batch_size) secrets.push_back(Nike::SecretKey::generate().value());
    for (const auto& key : Nike::public_key_batch(secrets).value()) keys.push_back(key.to_bytes());
    expected = Nike::derive_batch(secrets, server).value();
    keys.push_back({1});
  }

  [[nodiscard]] bool accept(std::size_t client,
                            const isosimd::Result<Nike::SharedSecret>& answer) const {
    if (client == expected.size()) return !answer;
    return answer && answer->to_bytes() == expected[client].to_bytes();
  }
};

Seconds time_to_serve(const Nike::SecretKey& secret, const Clients& clients, std::size_t count) {
  const Time start = now();
  serve(secret, std::vector<Request>(count, {0, clients.keys[0], start}));
  return now() - start;
}

/// Sends `count` requests at random, `gap` apart on average. Returns whether all answers were
/// right.
bool simulate(const char* load, const Nike::SecretKey& secret, const Clients& clients,
              const Budget& budget, std::size_t count, Seconds gap) {
  Batcher batcher(budget);
  const Time start = now();
  const std::jthread network([&] {
    std::mt19937 random(std::random_device{}());
    Time arrival = start;
    for (std::size_t i = 0; i < count; ++i) {
      std::this_thread::sleep_until(arrival += gap * std::exponential_distribution()(random));
      const std::size_t client = i % clients.keys.size();
      batcher.push({client, clients.keys[client], arrival});
    }
  });

  std::vector<Seconds> latencies;
  std::size_t batched = 0;
  bool all_right = true;
  while (latencies.size() < count) {
    const auto requests = batcher.take();
    const auto answers = serve(secret, requests);
    if (requests.size() > 1) batched += requests.size();
    for (std::size_t i = 0; i < requests.size(); ++i) {
      latencies.push_back(now() - requests[i].arrival);
      all_right = all_right && clients.accept(requests[i].client, answers[i]);
    }
  }

  std::ranges::sort(latencies);
  const auto percentile = [&](std::size_t p) {
    return 1e3 * latencies[(count * p - 1) / 100].count();
  };
  std::printf("%-6s %10.1f %7zu%% %7.0f %7.0f %7.0f %6td\n", load,
              static_cast<double>(count) / (now() - start).count(), 100 * batched / count,
              percentile(50), percentile(90), percentile(99),
              latencies.end() - std::ranges::upper_bound(latencies, budget.deadline));
  return all_right;
}

}  // namespace

int main(int argc, char** argv) {
  char* end = nullptr;
  const long count = argc > 1 ? std::strtol(argv[1], &end, 10) : 100;
  if (argc > 2 || count < 1 || count > 1'000'000 || (end != nullptr && *end != '\0')) {
    std::fputs("usage: service [REQUESTS], from 1 to 1000000\n", stderr);
    return 2;
  }

  const auto secret = Nike::SecretKey::generate().value();
  const Clients clients(Nike::public_key(secret).value());
  const Seconds batch = time_to_serve(secret, clients, batch_size);
  const Budget budget{time_to_serve(secret, clients, 1), batch, 3 * batch};
  std::printf(
      "One exchange takes %.0f ms and a batch of %zu takes %.0f ms. The deadline is %.0f ms.\n\n",
      1e3 * budget.single.count(), batch_size, 1e3 * batch.count(), 1e3 * budget.deadline.count());

  std::puts("load   per second  batched  p50 ms  p90 ms  p99 ms   late");
  const auto requests = static_cast<std::size_t>(count);
  const bool light = simulate("light", secret, clients, budget, requests, 3 * budget.single);
  const bool heavy =
      simulate("heavy", secret, clients, budget, requests, 1.25 * batch / batch_size);
  if (!light || !heavy) std::fputs("A client got a wrong answer.\n", stderr);
  return light && heavy ? 0 : 1;
}
