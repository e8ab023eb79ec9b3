/// \file
/// Gathers the calls of several threads into groups, with no timer and no thread of its own.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/parallel.hpp>
#include <isosimd/core/detail/system.hpp>

#include <atomic>
#include <cstddef>
#include <new>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// One waiting call. It lives on its caller's stack. Requests of the same `Kind` can share a group.
class Request {
 public:
  /// The function that computes a group. If it throws, the requests are computed again, so it must
  /// not overwrite their inputs.
  using Kind = void (*)(std::span<Request* const>);

  explicit Request(Kind kind) : kind_(kind) {}
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;

 private:
  template <std::size_t, std::size_t>
  friend class Gatherer;
  enum class State : unsigned char { waits, leads, done };

  /// Call this with the lock held. Otherwise the woken caller could return, and destroy this
  /// request, before the signal is sent.
  void become(State state) noexcept {
    state_ = state;
    changed_.wake_all();
  }

  Kind kind_;
  State state_ = State::waits;
  Request* next_ = nullptr;
  ConditionVariable changed_;
};

/// At most `cores` callers compute at once; they are the leaders. A caller becomes a leader at once
/// if a core is free, and otherwise joins a queue. It waits there until a leader computes its
/// request, in a group of `Fewest` to `Most`, or until it becomes a leader itself. A free core goes
/// to the oldest request, so that none starves.
template <std::size_t Fewest, std::size_t Most>
class Gatherer {
 public:
  explicit Gatherer(unsigned cores) : cores_(cores == 0 ? available_cores() : cores) {}

  /// Returns once `request` is computed, on this thread or another.
  void serve(Request& request) {
    const Uncancellable uncancellable;
    reset_after_fork();
    if (!wait_to_lead(request)) return;

    Turn turn(*this, request);
    if (turn.size > 1 && completes([&] { turn.run(); })) return;
    turn.requeue_followers();  // They try again, so an exception reaches only its own caller.
    turn.run();
  }

  /// How many callers are queued.
  std::size_t waiting() {
    const Lock lock(queue_.mutex);
    std::size_t count = 0;
    for (const Request* request = queue_.first; request != nullptr; request = request->next_)
      ++count;
    return count;
  }

 private:
  using enum Request::State;

  struct Queue {
    Mutex mutex;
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

  /// One leader's use of a core. It takes the oldest requests of the leader's kind from the queue,
  /// if there are enough for a group. Those are its followers.
  class Turn {
   public:
    Turn(Gatherer& gatherer, Request& leader) noexcept : owner_(gatherer), group_{&leader} {
      Queue& queue = owner_.queue_;
      const Lock lock(queue.mutex);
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
      const Lock lock(owner_.queue_.mutex);
      --owner_.queue_.leaders;
      while (Most > 1 && size > 1) group_[--size]->become(done);
      owner_.fill_cores();
    }

    void run() const { group_[0]->kind_({group_, size}); }

    void requeue_followers() noexcept {
      if (size == 1) return;
      const Lock lock(owner_.queue_.mutex);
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
    const Lock lock(queue_.mutex);
    queue_.insert(queue_.end, request);
    fill_cores();
    while (request.state_ == waits) request.changed_.wait(queue_.mutex);
    return request.state_ == leads;
  }

  /// Resets the queue in a forked child, which has none of the threads that led, waited or held the
  /// lock. `generation_` is twice the number of forks, and is odd while the child's first caller
  /// resets the queue.
  void reset_after_fork() noexcept {
    const unsigned now = 2 * forks_so_far();
    for (unsigned seen = generation_; seen != now; seen = generation_) {
      if (seen != now - 1 && generation_.compare_exchange_weak(seen, now - 1)) {
        ::new (&queue_) Queue;
        generation_ = now;
      } else {
        yield_core();
      }
    }
  }

  unsigned cores_;
  std::atomic<unsigned> generation_ = 2 * forks_so_far();
  Queue queue_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
