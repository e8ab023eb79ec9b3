// The `SqisignImplementation` of each level. Like implementation.cpp, this file is compiled in a
// few units for each target, so every static object is a constant.
#include "sqisign_implementation.hpp"

#include <isosimd/field/detail/known_answer.hpp>
#include <isosimd/protocol/sqisign.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "sqisign_status.hpp"

#ifndef ISOSIMD_UNIT
#define ISOSIMD_UNIT find_in_unit
#define ISOSIMD_SETS 1
#endif

namespace capi {
namespace {

using namespace isosimd;

SignedMessage spans_of(const isosimd_signed_message& item) {
  return {{item.public_key, item.public_key_size},
          {item.message, item.message_size},
          {item.signature, item.signature_size}};
}

template <class Scheme>
class BatchingVerifier final : public SharedVerifier {
 public:
  explicit BatchingVerifier(unsigned threads) : batcher_(Threads{threads}) {}

 private:
  int verify(const isosimd_signed_message& item) override {
    const auto [key, message, signature] = spans_of(item);
    return status_of(batcher_.examine(key, message, signature));
  }

  Batcher<Scheme> batcher_;
};

template <class Scheme>
struct Level;

template <class Params, Field BatchField, Field SingleField>
struct Level<Sqisign<Params, BatchField, SingleField>> {
  using Scheme = Sqisign<Params, BatchField, SingleField>;

  /// As `self_test`, for the fields that the scheme uses. This also builds their tables, while
  /// `fork` is blocked. A child that was forked while another thread built them would deadlock.
  static bool passes_self_test() {
    if (!detail::has_vector_length()) return false;
    detail::sqisign::Verifier<Params, Fp2<BatchField>>::prepare();
    detail::sqisign::Verifier<Params, Fp2<SingleField>>::prepare();
    return detail::gives_self_test_answer<BatchField>() &&
           detail::gives_self_test_answer<SingleField>();
  }

  static int check_public_key(Input key) { return status_of(Scheme::check_key(key)); }

  static int check_signature(Input signature) {
    return status_of(Scheme::check_signature(signature));
  }

  static int verify(const isosimd_signed_message& item) {
    const auto [key, message, signature] = spans_of(item);
    return status_of(Scheme::examine(key, message, signature));
  }

  static void verify_batch(std::span<int> statuses, std::span<const isosimd_signed_message> items,
                           unsigned threads) {
    std::vector<SignedMessage> messages(items.size());
    std::ranges::transform(items, messages.begin(), spans_of);
    std::ranges::transform(Scheme::examine_batch(messages, Threads{threads}), statuses.begin(),
                           status_of);
  }

  static std::unique_ptr<SharedVerifier> shared_verifier(unsigned threads) {
    return std::make_unique<BatchingVerifier<Scheme>>(threads);
  }

  static constexpr SqisignImplementation code{
      .public_key_size = Scheme::key_size,
      .signature_size = Scheme::signature_size,
      .lanes = Scheme::lanes,
      .smallest_group = Scheme::smallest_group,
      .self_test = passes_self_test,
      .check_public_key = check_public_key,
      .check_signature = check_signature,
      .verify = verify,
      .verify_batch = verify_batch,
      .shared_verifier = shared_verifier,
  };
};

/// ISOSIMD_SETS lists the levels of this unit.
template <int Number, class Params>
const SqisignImplementation* if_built() {
  if constexpr (std::ranges::count(std::array{ISOSIMD_SETS}, Number) > 0) {
    return &Level<Sqisign<Params>>::code;
  }
  return nullptr;
}

}  // namespace

const SqisignImplementation* ISOSIMD_UNIT(int level) {
  switch (level) {
    case 1:
      return if_built<1, Sqisign1>();
    case 3:
      return if_built<3, Sqisign3>();
    case 5:
      return if_built<5, Sqisign5>();
    default:
      return nullptr;
  }
}

}  // namespace capi
