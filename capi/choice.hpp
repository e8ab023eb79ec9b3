// The target for this CPU, and the self-test of each set on its first use.
#pragma once

#include <atomic>

#include "implementation.hpp"
#include "sqisign_implementation.hpp"

namespace capi {

/// The fastest target that this CPU runs. If a self-test fails, the next slower one replaces it.
/// `Code` is `Implementation` or `SqisignImplementation`, and for the latter a set is a level.
class Choice {
 public:
  /// An implementation that has passed its self-test, or null and the reason.
  template <class Code>
  struct Tested {
    int status;
    const Code* code;
  };

  Choice();

  /// Use this only to read sizes, since it may be untested. Null if there is no target or no such
  /// set.
  template <class Code = Implementation>
  [[nodiscard]] const Code* implementation(int set) const;

  /// The first call for a set runs its self-test and builds its tables. If that throws
  /// `std::bad_alloc`, the next call tries again.
  template <class Code>
  [[nodiscard]] Tested<Code> tested(int set);

  /// Empty if there is no target.
  [[nodiscard]] const char* name() const;

 private:
  static constexpr int no_rank = -1;

  /// Takes the fastest target up to `rank` that the library has.
  void take_at_most(int rank);

  std::atomic<int> rank_ = no_rank;
  int cause_ = ISOSIMD_NO_BACKEND;  ///< Why there is no target.
};

Choice& choice();

/// A size of the set, or 0 if it is not built in.
template <class Code>
std::size_t fact_of(int set, std::size_t Code::* fact) {
  const Code* code = choice().implementation<Code>(set);
  return code != nullptr ? code->*fact : 0;
}

}  // namespace capi
