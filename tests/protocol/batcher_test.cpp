// The batcher, and the gatherer under it. No test here depends on how long anything takes.
#include <isosimd/protocol/ctidh.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <catch2/catch.hpp>
#include <chrono>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

#include "instances/toy_nike.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

namespace {

using Toy = test::CtidhOnToy;
using Numbers = std::vector<int>;

/// A gatherer on one core, which request 0 holds until the others have queued in order.
class Office {
 public:
  /// Odd hundreds are of another kind, and a negative number throws.
  void arrive(int number) {
    threads_.emplace_back([this, number] {
      try {
        serve(number);
      } catch (const std::runtime_error&) {
        const std::lock_guard lock(mutex_);
        thrown.push_back(number);
      }
    });
    while (!is_held_ || gatherer_.waiting() + 1 < threads_.size()) std::this_thread::yield();
  }

  void serve(int number) {
    Job job(*this, number);
    gatherer_.serve(job);
  }

  void open() {
    is_open_ = true;
    threads_.clear();
  }

  std::vector<Numbers> groups;
  Numbers thrown;

 private:
  struct Job : detail::Request {
    Job(Office& where, int which)
        : Request(which / 100 % 2 == 0 ? &compute<0> : &compute<1>), office(where), number(which) {}
    Office& office;
    int number;
  };

  template <int Offset>
  static void compute(std::span<detail::Request* const> group) {
    Office& office = static_cast<Job*>(group[0])->office;
    Numbers numbers;
    for (detail::Request* request : group) numbers.push_back(static_cast<Job*>(request)->number);
    if (numbers[0] / 100 != Offset || std::ranges::min(numbers) < 0)
      throw std::runtime_error("bad");
    office.is_held_ = true;
    while (numbers[0] == 0 && !office.is_open_) std::this_thread::yield();
    office.groups.push_back(numbers);
  }

  detail::Gatherer<3, 4> gatherer_{1};
  std::atomic<bool> is_held_ = false;
  std::atomic<bool> is_open_ = false;
  std::mutex mutex_;
  std::vector<std::jthread> threads_;
};

}  // namespace

TEST_CASE("waiting callers form groups of their kind, the oldest first") {
  Office office;
  for (const int number : {0, 1, 101, 2, 3, 102, 4, 5, 6}) office.arrive(number);
  office.open();
  CHECK(office.groups == std::vector<Numbers>{{0}, {1, 2, 3, 4}, {101}, {102}, {5}, {6}});
}

TEST_CASE("an exception reaches only its own caller") {
  Office office;
  for (const int number : {0, 1, -2, 3, 4, 5}) office.arrive(number);
  office.open();
  CHECK(office.thrown == Numbers{-2});
  CHECK(office.groups == std::vector<Numbers>{{0}, {1}, {3, 4, 5}});
}

TEST_CASE("a child that is forked while others lead and wait has its own queue", "[fork]") {
  Office office;
  for (const int number : {0, 1, 2}) office.arrive(number);
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    office.serve(7);
    _exit(office.groups == std::vector<Numbers>{{7}} ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  office.open();
  CHECK(status == 0);
  CHECK(office.groups.size() == 3);
}

TEST_CASE("each of many callers gets its own answer from a batcher") {
  constexpr std::size_t callers = 24;
  support::SeededRandom random;
  std::vector<Toy::SecretKey> secrets;
  while (secrets.size() < callers) secrets.push_back(Toy::SecretKey::generate(random).value());
  const auto keys = Toy::public_key_batch(secrets).value();
  const auto shared = Toy::derive_batch(secrets, keys[0]).value();

  Batcher<Toy> batcher(Threads{GENERATE(0U, 1U)});
  std::array<std::array<bool, 6>, callers> right{};
  std::vector<std::jthread> threads;
  for (std::size_t i = 0; i < callers; ++i) {
    threads.emplace_back([&, i] {
      const Format format = i % 2 == 0 ? Format::plain : Format::montgomery;
      const Toy::PublicKey::Bytes ordinary{1};
      right[i] = {batcher.validate(ordinary, Format::plain).error() == Error::not_supersingular,
                  batcher.validate(std::span(ordinary).first(i % 3)).error() == Error::wrong_length,
                  batcher.validate(keys[i].to_bytes(format), format).value() == keys[i],
                  batcher.public_key(secrets[i]).value() == keys[i],
                  batcher.derive(secrets[0], keys[i]).value() == shared[i],
                  batcher.blind(secrets[i], keys[0])->to_bytes() == shared[i].to_bytes()};
    });
  }
  threads.clear();
  for (const auto& answers : right)
    CHECK(answers == std::array{true, true, true, true, true, true});
}
