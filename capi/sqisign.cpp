// The functions of isosimd.h for SQIsign. All their data are public, so they wipe no stack.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "call.hpp"

struct isosimd_sqisign_batcher {
  int level;
  std::unique_ptr<capi::SharedVerifier> verifier;
};

using namespace capi;

namespace {

using Code = SqisignImplementation;

bool has_null(const isosimd_signed_message& item) {
  return any_null(Input(item.public_key, item.public_key_size),
                  Input(item.message, item.message_size),
                  Input(item.signature, item.signature_size));
}

int check(int level, int (*Code::*function)(Input), Input bytes) {
  return with_tested<Code>(level, [&](const Code& code) -> int {
    return any_null(bytes) ? ISOSIMD_NULL_POINTER : (code.*function)(bytes);
  });
}

/// Reads all of its inputs before it writes.
void verify_each(const Code& code, std::span<int> statuses,
                 std::span<const isosimd_signed_message> items, unsigned threads) {
  std::vector<isosimd_signed_message> readable;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (has_null(items[i])) continue;
    readable.push_back(items[i]);
    places.push_back(i);
  }
  std::vector<int> verdicts(readable.size(), ISOSIMD_NULL_POINTER);
  code.verify_batch(verdicts, readable, threads);
  std::ranges::fill(statuses, ISOSIMD_NULL_POINTER);
  for (std::size_t i = 0; i < places.size(); ++i) statuses[places[i]] = verdicts[i];
}

int open_as_nist(int level, unsigned char* m, unsigned long long* mlen, Input sm,
                 const unsigned char* pk) {
  if (mlen == nullptr) return -1;
  const std::size_t signature_size = isosimd_sqisign_signature_size(level);
  // Without the level the message's length is unknown, so `m` is left alone.
  const std::size_t size =
      signature_size != 0 ? sm.size() - std::min(sm.size(), signature_size) : 0;
  const int status = isosimd_sqisign_open(
      level, m, size, pk, isosimd_sqisign_public_key_size(level), sm.data(), sm.size());
  *mlen = status == ISOSIMD_OK ? size : 0;
  return status == ISOSIMD_OK ? 0 : -1;
}

}  // namespace

int isosimd_sqisign_check_level(int level) {
  return with_tested<Code>(level, [](const Code&) { return ISOSIMD_OK; });
}

size_t isosimd_sqisign_public_key_size(int level) { return fact_of(level, &Code::public_key_size); }
size_t isosimd_sqisign_signature_size(int level) { return fact_of(level, &Code::signature_size); }
size_t isosimd_sqisign_lanes(int level) { return fact_of(level, &Code::lanes); }
size_t isosimd_sqisign_smallest_group(int level) { return fact_of(level, &Code::smallest_group); }

int isosimd_sqisign_check_public_key(int level, const uint8_t* public_key, size_t public_key_size) {
  return check(level, &Code::check_public_key, {public_key, public_key_size});
}

int isosimd_sqisign_check_signature(int level, const uint8_t* signature, size_t signature_size) {
  return check(level, &Code::check_signature, {signature, signature_size});
}

int isosimd_sqisign_verify(int level, const uint8_t* public_key, size_t public_key_size,
                           const uint8_t* message, size_t message_size, const uint8_t* signature,
                           size_t signature_size) {
  const isosimd_signed_message item{public_key,   public_key_size, message,
                                    message_size, signature,       signature_size};
  return with_tested<Code>(level, [&](const Code& code) -> int {
    return has_null(item) ? ISOSIMD_NULL_POINTER : code.verify(item);
  });
}

int isosimd_sqisign_verify_batch(int level, size_t count, int* statuses,
                                 const isosimd_signed_message* items, unsigned threads) {
  // No array is this long, so the count says nothing about `statuses` either.
  if (count > PTRDIFF_MAX / sizeof *items) return ISOSIMD_WRONG_LENGTH;
  const std::span output(statuses, count);
  const std::span input(items, count);
  if (any_null(output)) return ISOSIMD_NULL_POINTER;
  const int status = with_tested<Code>(level, [&](const Code& code) -> int {
    if (any_null(input)) return ISOSIMD_NULL_POINTER;
    verify_each(code, output, input, threads);
    return ISOSIMD_OK;
  });
  if (status == ISOSIMD_OK) return first_failure(output);
  std::ranges::fill(output, status);
  return status;
}

int isosimd_sqisign_open(int level, uint8_t* message, size_t message_size,
                         const uint8_t* public_key, size_t public_key_size,
                         const uint8_t* signed_message, size_t signed_message_size) {
  const Output output(message, message_size);
  const Input input(signed_message, signed_message_size);
  if (any_null(output)) return ISOSIMD_NULL_POINTER;
  const int status = with_tested<Code>(level, [&](const Code& code) -> int {
    if (any_null(input, Input(public_key, public_key_size))) return ISOSIMD_NULL_POINTER;
    if (input.size() < code.signature_size) return ISOSIMD_SQISIGN_SIGNATURE_WRONG_LENGTH;
    const Input text = input.subspan(code.signature_size);
    if (text.size() != output.size()) return ISOSIMD_WRONG_LENGTH;
    const int verdict = code.verify(
        {public_key, public_key_size, text.data(), text.size(), input.data(), code.signature_size});
    if (verdict == ISOSIMD_OK && !text.empty()) std::memmove(message, text.data(), text.size());
    return verdict;
  });
  if (status != ISOSIMD_OK) std::ranges::fill(output, 0);
  return status;
}

int isosimd_sqisign1_crypto_sign_open(unsigned char* m, unsigned long long* mlen,
                                      const unsigned char* sm, unsigned long long smlen,
                                      const unsigned char* pk) {
  return open_as_nist(1, m, mlen, Input(sm, smlen), pk);
}

int isosimd_sqisign3_crypto_sign_open(unsigned char* m, unsigned long long* mlen,
                                      const unsigned char* sm, unsigned long long smlen,
                                      const unsigned char* pk) {
  return open_as_nist(3, m, mlen, Input(sm, smlen), pk);
}

int isosimd_sqisign5_crypto_sign_open(unsigned char* m, unsigned long long* mlen,
                                      const unsigned char* sm, unsigned long long smlen,
                                      const unsigned char* pk) {
  return open_as_nist(5, m, mlen, Input(sm, smlen), pk);
}

int isosimd_sqisign_batcher_new(isosimd_sqisign_batcher** batcher, int level, unsigned threads) {
  if (batcher == nullptr) return ISOSIMD_NULL_POINTER;
  *batcher = nullptr;
  return with_tested<Code>(level, [&](const Code& code) {
    *batcher = new isosimd_sqisign_batcher{level, code.shared_verifier(threads)};
    return ISOSIMD_OK;
  });
}

void isosimd_sqisign_batcher_free(isosimd_sqisign_batcher* batcher) { delete batcher; }

int isosimd_sqisign_batcher_verify(isosimd_sqisign_batcher* batcher, const uint8_t* public_key,
                                   size_t public_key_size, const uint8_t* message,
                                   size_t message_size, const uint8_t* signature,
                                   size_t signature_size) {
  const isosimd_signed_message item{public_key,   public_key_size, message,
                                    message_size, signature,       signature_size};
  if (batcher == nullptr || has_null(item)) return ISOSIMD_NULL_POINTER;
  return with_tested<Code>(batcher->level,
                           [&](const Code&) { return batcher->verifier->verify(item); });
}
