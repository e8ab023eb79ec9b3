/// \file
/// Gathers the calls of several threads into groups, with no timer and no thread of its own.
#pragma once

#include <isosimd/detail/core/cancellation.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/core/parallel.hpp>

#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <cstddef>
#include <new>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// How many times this process and its ancestors were forked, since the first call.
inline unsigned forks_so_far() noexcept {
  static constinit std::atomic<unsigned> forks = 0;
  static pthread_once_t registered = PTHREAD_ONCE_INIT;
  ::pthread_once(&registered, [] { ::pthread_atfork(nullptr, nullptr, [] { ++forks; }); });
  return forks;
}

/// One call, on its caller's stack. Those of the same `Kind` can share a group.
class Request {
 public:
  /// Computes a group. It may throw, but then nothing that it wrote may matter.
  using Kind = void (*)(std::span<Request* const>);

  explicit Request(Kind kind) : kind_(kind) {}
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  ~Request() { ::pthread_cond_destroy(&changed_); }

 private:
  template <std::size_t, std::size_t>
  friend class Gatherer;
  enum class State : unsigned char { waits, leads, done };

  /// Under the lock, or the caller could return and take this object along before the signal.
  void become(State state) noexcept {
    state_ = state;
    ::pthread_cond_signal(&changed_);
  }

  Kind kind_;
  State state_ = State::waits;
  Request* next_ = nullptr;
  pthread_cond_t changed_ = PTHREAD_COND_INITIALIZER;
};

/// A caller that finds a core free leads at once. Any other queues, until a leader takes it into a
/// group of `Fewest` to `Most` requests, or hands it the core. That goes to the oldest, so none
/// starves.
template <std::size_t Fewest, std::size_t Most>
class Gatherer {
 public:
  explicit Gatherer(unsigned cores) : cores_(cores == 0 ? available_cores() : cores) {}

  /// Returns once `request` is computed, on this thread or another.
  void serve(Request& request) {
    const Uncancellable uncancellable;
    forget_other_processes();
    if (!wait_to_lead(request)) return;

    Turn turn(*this, request);
    if (turn.size > 1 && completes([&] { turn.run(); })) return;
    turn.dismiss_followers();  // Each tries again, so an exception reaches only its own caller.
    turn.run();
  }

  /// How many callers are queued.
  std::size_t waiting() {
    const Lock lock(queue_);
    std::size_t count = 0;
    for (const Request* request = queue_.first; request != nullptr; request = request->next_)
      ++count;
    return count;
  }

 private:
  using enum Request::State;

  struct Queue {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    unsigned leaders = 0;
    Request* first = nullptr;
    Request** end = &first;

    void insert(Request** link, Request& request) noexcept {
      request.next_ = *link;
      *link = &request;
      if (end == link) end = &request.next_;
    }

    Request& remove(Request** link) noexcept {
      Request& request = **link;
      *link = request.next_;
      if (end == &request.next_) end = link;
      return request;
    }
  };

  class Lock {
   public:
    explicit Lock(Queue& queue) noexcept : mutex_(queue.mutex) { ::pthread_mutex_lock(&mutex_); }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { ::pthread_mutex_unlock(&mutex_); }

   private:
    pthread_mutex_t& mutex_;
  };

  /// A leader's time on a core, with the oldest requests of its kind if there are enough.
  class Turn {
   public:
    Turn(Gatherer& gatherer, Request& leader) noexcept : owner_(gatherer), group_{&leader} {
      Queue& queue = owner_.queue_;
      const Lock lock(queue);
      std::size_t alike = 1;
      for (const Request* other = queue.first; other != nullptr && alike < Most;
           other = other->next_) {
        alike += other->kind_ == leader.kind_ ? 1 : 0;
      }
      for (Request** link = &queue.first; alike >= Fewest && size < alike;) {
        if ((*link)->kind_ == leader.kind_) {
          group_[size++] = &queue.remove(link);
        } else {
          link = &(*link)->next_;
        }
      }
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    ~Turn() {
      const Lock lock(owner_.queue_);
      --owner_.queue_.leaders;
      while (Most > 1 && size > 1) group_[--size]->become(done);
      owner_.fill_cores();
    }

    void run() const { group_[0]->kind_({group_, size}); }

    void dismiss_followers() noexcept {
      if (size == 1) return;
      const Lock lock(owner_.queue_);
      while (Most > 1 && size > 1) owner_.queue_.insert(&owner_.queue_.first, *group_[--size]);
      owner_.fill_cores();
    }

    std::size_t size = 1;

   private:
    Gatherer& owner_;
    Request* group_[Most];
  };

  template <class Body>
  static bool completes(Body body) {
    FirstException failure;
    failure.catch_from([&](std::size_t) { body(); }, 0);
    return !failure.caught();
  }

  void fill_cores() noexcept {
    for (; queue_.first != nullptr && queue_.leaders < cores_; ++queue_.leaders)
      queue_.remove(&queue_.first).become(leads);
  }

  bool wait_to_lead(Request& request) noexcept {
    const Lock lock(queue_);
    queue_.insert(queue_.end, request);
    fill_cores();
    while (request.state_ == waits) ::pthread_cond_wait(&request.changed_, &queue_.mutex);
    return request.state_ == leads;
  }

  /// A forked child has none of the threads that lead, wait or hold the lock. Its first caller
  /// starts a new queue, during which `era_` is odd.
  void forget_other_processes() noexcept {
    const unsigned now = 2 * forks_so_far();
    for (unsigned era = era_; era != now; era = era_) {
      if (era != now - 1 && era_.compare_exchange_weak(era, now - 1)) {
        ::new (&queue_) Queue;
        era_ = now;
      } else {
        ::sched_yield();
      }
    }
  }

  unsigned cores_;
  std::atomic<unsigned> era_ = 2 * forks_so_far();
  Queue queue_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
