#include "checks.hpp"

#include <isosimd/simd/shake.hpp>

#include <algorithm>
#include <catch2/catch.hpp>
#include <functional>
#include <map>

#include "own_message.hpp"
#include "safety/small_stack.hpp"
#include "support/vectors.hpp"

namespace test::sqisign {
namespace {

using enum isosimd::Verdict;
using Span = std::span<std::uint8_t>;

bool is_of_key(Verdict verdict) {
  return verdict == key_wrong_length || verdict == key_not_canonical || verdict == key_singular;
}

bool is_of_signature(Verdict verdict) {
  return verdict >= signature_wrong_length && verdict <= signature_singular;
}

/// x += n, for a little-endian integer that does not overflow.
void add(Span x, int n) {
  for (std::uint8_t& byte : x) {
    n += byte;
    byte = static_cast<std::uint8_t>(n);
    n >>= 8;
  }
}

/// Changes copies of one valid case.
class Faults {
 public:
  Faults(const Level& level, std::vector<Case>& cases)
      : level_(level), cases_(cases), original_(cases.front()) {}

  void of_encodings() {
    with("a short key", key_wrong_length).key.pop_back();
    with("a long key", key_wrong_length).key.push_back(0);
    with("an empty key", key_wrong_length).key.clear();
    with("a short signature", signature_wrong_length).signature.pop_back();
    with("a long signature", signature_wrong_length).signature.push_back(0);
    with("an empty signature", signature_wrong_length).signature.clear();
    for (std::size_t i = 0; i < 2; ++i) {
      set_below_p(part(with("p in the key", key_not_canonical).key, i), 0);
      set_below_p(part(with("p in the signature", signature_not_canonical).signature, i), 0);
    }
    for (const int real : {2, -2}) {
      set_coefficient(with("a singular key", key_singular).key, real, 0);
      set_coefficient(with("a singular signature", signature_singular).signature, real, 0);
      set_coefficient(with("a key that is nearly singular", bad_challenge_kernel).key, real, -1);
    }
  }

  void of_matrices() {
    const std::size_t top = level_.chain_length + 1;
    for (std::size_t i = 0; i < 4; ++i) {
      if ((top + 1) % 8 != 0) {  // At level 3 an entry fills its bytes.
        flip(entry(with("an entry with a bit too many", signature_out_of_range), i), top + 1);
      }

      // The entries before it are their own negatives, so this one decides the sign.
      Case& negated = with("the deciding entry has its top bit", signature_wrong_sign);
      for (std::size_t j = 0; j <= i; ++j) {
        std::ranges::fill(entry(negated, j), 0);
        if (j % 2 == 0 || j == i) flip(entry(negated, j), top);
      }
      flip(entry(negated, i), 0);
    }
    flip(entry(with("the top bit of a later entry, which is malleable", valid), 3), top);
    for (const std::size_t bit : {std::size_t{0}, std::size_t{50}, top - 4, top - 3, top - 2}) {
      flip(entry(with("bit " + std::to_string(bit) + " of an entry", bad_response), 2), bit);
    }
  }

  void of_curves() {
    with("an ordinary key", bad_challenge_kernel).key[0] ^= 1;
    with("an ordinary auxiliary curve", bad_response).signature[0] ^= 1;
    std::ranges::fill(with("a key of zeros", bad_response).key, 0);
    set_coefficient(with("the auxiliary curve 0", bad_response).signature, 0, 0);

    if (level_.number == 1) {  // What a wrong hint does depends on the key.
      with("a kernel above (0, 0)", bad_challenge_kernel).key.back() = 11;
      with("a kernel of too small an order", bad_challenge_kernel).key.back() = 13;
    }

    // If A^2 is 2, then ihA^2 - (1 + ih)^2 lies in Fp, and so is a square for every h.
    const auto make_search_fail = [&](Bytes& input, std::size_t hint_from_end) {
      set_coefficient(input, 0, 0);
      std::ranges::copy(level_.root_of_two, input.begin());
      input[input.size() - hint_from_end] = 1;
    };
    make_search_fail(with("a key whose search fails", no_basis).key, 1);
    make_search_fail(with("an auxiliary curve whose search fails", no_basis).signature, 2);
  }

  void of_messages() {
    with("a message with a bit flipped", hash_mismatch).message.back() ^= 1;
    with("a message with a zero appended", hash_mismatch).message.push_back(0);
  }

  /// A chain that fails ends on the curve 0, and anyone can make the challenge that is its hash.
  /// A rejected lane is not hashed at all, so a challenge of zeros must not match that either.
  void of_forgers() {
    std::ranges::fill(challenge(with("a challenge of zeros", bad_response)), 0);
    for (const bool keeps_matrix : {false, true}) {
      Case& forged = with("the challenge of the commitment curve 0", bad_response);
      for (std::size_t i = 0; i < 4 && !keeps_matrix; ++i) std::ranges::fill(entry(forged, i), 0);
      isosimd::Shake256 hash;
      for (const Bytes& input :
           {Bytes{'S', 'Q', 'I'}, forged.key, Bytes(forged.key.size() - 1), forged.message}) {
        hash.absorb(input);
      }
      hash.squeeze(challenge(forged));
    }
  }

 private:
  Case& with(const std::string& reason, Verdict verdict) {
    Case& changed = cases_.emplace_back(original_);
    changed.reason = reason;
    changed.verdict = verdict;
    return changed;
  }

  static void flip(Span bytes, std::size_t bit) {
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
  }

  [[nodiscard]] Span part(Bytes& input, std::size_t index) const {
    return Span(input).subspan(index * level_.minus_one.size(), level_.minus_one.size());
  }

  [[nodiscard]] Span entry(Case& of, std::size_t index) const {
    const std::size_t size = (level_.chain_length + 9) / 8;
    return Span(of.signature).subspan(2 * level_.minus_one.size() + index * size, size);
  }

  [[nodiscard]] Span challenge(Case& of) const {
    return Span(of.signature).last(level_.challenge_size + 2).first(level_.challenge_size);
  }

  void set_below_p(Span x, int distance) const {
    std::ranges::copy(level_.minus_one, x.begin());
    add(x, 1 - distance);
  }

  void set_coefficient(Bytes& input, int real, int imaginary) const {
    for (std::size_t i = 0; const int value : {real, imaginary}) {
      const Span x = part(input, i++);
      std::ranges::fill(x, 0);
      value < 0 ? set_below_p(x, -value) : add(x, value);
    }
  }

  const Level& level_;
  std::vector<Case>& cases_;
  Case original_;
};

/// The files name a condition, but not whether the key or the signature breaks it.
Verdict verdict_of(const support::Record& record, const Level& level) {
  if (!record.has("valid") || record.number("valid") == 1) return valid;
  const bool by_key = level.check_key(record.bytes("pk")) != valid;
  const std::map<std::string, Verdict> verdicts{
      {"length", by_key ? key_wrong_length : signature_wrong_length},
      {"field", by_key ? key_not_canonical : signature_not_canonical},
      {"singular", by_key ? key_singular : signature_singular},
      {"range", signature_out_of_range},
      {"sign", signature_wrong_sign},
      {"search", no_basis},
      {"challenge kernel", bad_challenge_kernel},
      {"orders", bad_response},
      {"gluing", bad_response},
      {"step", bad_response},
      {"product", bad_response},
      {"hash", hash_mismatch}};
  return verdicts.at(record.text("check"));
}

/// Reorders the cases, so that those of one kind are not neighbours.
std::vector<Case> mixed(const std::vector<Case>& cases) {
  constexpr std::size_t piles = 3;
  const std::size_t height = (cases.size() + piles - 1) / piles;
  std::vector<Case> result;
  for (std::size_t first = 0; first < height; ++first) {
    for (std::size_t i = first; i < cases.size(); i += height) result.push_back(cases[i]);
  }
  return result;
}

}  // namespace

std::vector<Case> own_cases(const Level& level) {
  std::vector<Case> cases;
  for (const OwnSignature& own : own_signatures) {
    if (own.level != level.number) continue;
    const Bytes message = message_of(own);
    cases.push_back(
        {own.reason, own.verdict, support::unhex(own.key), message, support::unhex(own.signature)});
  }
  Faults faults(level, cases);
  faults.of_encodings();
  faults.of_matrices();
  faults.of_curves();
  faults.of_messages();
  faults.of_forgers();
  return mixed(cases);
}

std::vector<Case> vector_cases(const Level& level) {
  std::vector<Case> cases;
  for (const char* const kind : {"-kat.rsp", "-cases.rsp"}) {
    const std::string file = "sqisign" + std::to_string(level.number) + kind;
    for (const support::Record& record : support::read_vectors(file)) {
      cases.push_back({file + ", record " + record.text("count"), verdict_of(record, level),
                       record.bytes("pk"), record.bytes("msg"), record.bytes("sig")});
    }
  }
  return mixed(cases);
}

void check_alone(const Level& level, const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    CAPTURE(level.number, each.reason);
    const Verdict verdict = each.verdict;
    CHECK(describe(level.examine(each.key, each.message, each.signature)) == describe(verdict));
    CHECK(level.check_key(each.key) == (is_of_key(verdict) ? verdict : valid));
    if (is_of_key(verdict)) continue;
    CHECK(level.check_signature(each.signature) == (is_of_signature(verdict) ? verdict : valid));
  }
}

void check_in_batch(const Level& level, const std::vector<Case>& cases, std::size_t shift,
                    isosimd::Threads threads) {
  if (cases.empty()) return;
  // Malformed items take no lane. The others fill whole groups, so that none is a single call.
  std::vector<const Case*> order(shift, &cases.front());
  std::size_t in_lanes = shift;
  for (const Case& each : cases) {
    order.push_back(&each);
    if (!is_of_key(each.verdict) && !is_of_signature(each.verdict)) ++in_lanes;
  }
  for (; in_lanes % level.lanes != 0; ++in_lanes) order.push_back(&cases.front());

  std::vector<isosimd::SignedMessage> items(order.size());
  std::ranges::transform(order, items.begin(), &Case::item);
  const std::vector<Verdict> verdicts = level.examine_batch(items, threads);
  REQUIRE(verdicts.size() == items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    CAPTURE(level.number, shift, order[i]->reason);
    CHECK(describe(verdicts[i]) == describe(order[i]->verdict));
  }
}

void check_everywhere(const Level& level, const std::vector<Case>& cases) {
  check_alone(level, cases);
  for (std::size_t shift = 0; shift < level.lanes; ++shift) check_in_batch(level, cases, shift);
}

void check_small_stack(const Level& level) {
  // No other test has this key, so its basis is not known yet. Its hint is ignored.
  const Case good = own_cases(level).front();
  Case rare = good;
  std::ranges::fill(rare.key, 0);
  rare.key.back() = 77;
  std::vector<isosimd::SignedMessage> items(level.lanes + 1, good.item());
  items[0] = rare.item();

  std::vector<Verdict> verdicts;
  SmallStack().run([&] {
    verdicts = level.examine_batch(items, {});
    verdicts.push_back(level.examine(rare.key, rare.message, rare.signature));
  });
  std::vector<Verdict> expected(items.size() + 1, valid);
  expected.front() = expected.back() = bad_response;
  CHECK(verdicts == expected);
}

}  // namespace test::sqisign
