/// \file
/// The `Compiled` of a `Sqisign`, which its `Batcher` uses too.
#pragma once

#include <isosimd/core/compiled.hpp>
#include <isosimd/protocol/detail/sqisign/calls.hpp>

#include <span>
#include <vector>

/// \cond
namespace isosimd::inline ISOSIMD_TARGET {

template <class Params, Field BatchField, Field SingleField>
class Sqisign;
template <class Protocol>
class Batcher;

// The members are defined outside the class, since `extern template` does not stop a compiler from
// instantiating an inline one.
template <class Params, Field BatchField, Field SingleField>
struct Compiled<Sqisign<Params, BatchField, SingleField>> {
 private:
  friend Sqisign<Params, BatchField, SingleField>;
  friend Batcher<Sqisign<Params, BatchField, SingleField>>;

  /// Computes the tables that the first call would compute otherwise.
  static void prepare();
  static Verdict examine(const SignedMessage& item);
  static std::vector<Verdict> examine_batch(std::span<const SignedMessage> items, Threads threads);
};

template <class Params, Field BatchField, Field SingleField>
void Compiled<Sqisign<Params, BatchField, SingleField>>::prepare() {
  detail::sqisign::Verifier<Params, Fp2<SingleField>>::prepare();
  detail::sqisign::Verifier<Params, Fp2<BatchField>>::prepare();
}

template <class Params, Field BatchField, Field SingleField>
Verdict Compiled<Sqisign<Params, BatchField, SingleField>>::examine(const SignedMessage& item) {
  return detail::sqisign::examine_one<Params, Fp2<SingleField>>(item);
}

template <class Params, Field BatchField, Field SingleField>
std::vector<Verdict> Compiled<Sqisign<Params, BatchField, SingleField>>::examine_batch(
    std::span<const SignedMessage> items, Threads threads) {
  return detail::sqisign::examine_all<Params, Fp2<BatchField>, Fp2<SingleField>>(items, threads);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
/// \endcond
