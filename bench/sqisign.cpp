// SQIsign's verification at each level, beside the crate sqisign-rs on the same signature.
#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/sqisign/instances.hpp"
#include "protocol/sqisign/own_message.hpp"
#include "support/add.hpp"
#include "support/hex.hpp"
#include "support/peers.hpp"

using namespace isosimd;
using support::add_with;
using test::sqisign::OwnSignature;

namespace {

bool accepted(bool is_valid) {
  if (!is_valid) throw std::runtime_error("a valid signature was refused");
  return true;
}

/// The tests' first signature of a level, which is valid and has a short message.
struct Signed {
  explicit Signed(int level) {
    const auto& own =
        *std::ranges::find(test::sqisign::own_signatures, level, &OwnSignature::level);
    key = support::unhex(own.key);
    message = message_of(own);
    signature = support::unhex(own.signature);
  }

  support::Bytes key;
  support::Bytes message;
  support::Bytes signature;
};

/// Like our calls, the crate's starts from bytes.
class SqisignRs : Signed {
 public:
  explicit SqisignRs(int level)
      : Signed(level),
        verify_(support::Library(support::peer_path("ISOSIMD_SQISIGN_RS"), "libpeer")
                    .function<Verify>("verify" + std::to_string(level))) {}

  [[nodiscard]] bool verify() const {
    return accepted(verify_(key.data(), key.size(), message.data(), message.size(),
                            signature.data(), signature.size()));
  }

 private:
  using Verify = bool(const void*, std::size_t, const void*, std::size_t, const void*, std::size_t);
  Verify* verify_;
};

template <class Scheme>
void add_signatures(const std::string& name, int level, std::size_t count, unsigned threads) {
  const auto verify = [=](const Signed& each) {
    const std::vector items(count, SignedMessage{each.key, each.message, each.signature});
    return accepted(Scheme::verify_batch(items, Threads{threads}) == std::vector(count, true));
  };
  add_with<Signed>(name, count, verify, level);
}

template <class Scheme>
void add_level(int level) {
  const std::string name = "SQIsign level " + std::to_string(level);
  const std::string row = "sqisign/" + name + " verification/";
  add_with<SqisignRs>(row + "sqisign-rs", 1, &SqisignRs::verify, level);
  add_signatures<Scheme>(row + "Batched", level, Scheme::lanes, 1);
  const auto verify = [](const Signed& each) {
    return accepted(Scheme::verify(each.key, each.message, each.signature));
  };
  add_with<Signed>(row + "Single", 1, verify, level);
  add_signatures<Scheme>("lengths/" + name + ", 64 items/1 thread", level, 64, 1);
  add_signatures<Scheme>("lengths/" + name + ", 64 items/2 threads", level, 64, 2);
}

[[maybe_unused]] const bool registered = [] {
  add_level<Sqisign<Sqisign1>>(1);
  add_level<Sqisign<Sqisign3>>(3);
  add_level<Sqisign<Sqisign5>>(5);
  return true;
}();

}  // namespace
