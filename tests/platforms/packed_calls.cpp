// Single calls on packed values beside scalar code, in whatever way this is built.
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/sike.hpp>

#include "../protocol/sike/toy.hpp"
#include "../protocol/toy_sets.hpp"
#include "../support/seeded_random.hpp"

using namespace isosimd;

namespace {

template <class P>
using Scalar = Fp<P, Lanes<1>>;
template <class P>
using Single = Fp<P, SideBySide<Lanes<4>>, Radix<52>>;

static_assert(detail::PacksOnMultiplier<Fp2<Single<test::ToySike::Prime>>>);
static_assert(detail::PacksOnMultiplier<Single<test::ToyPrime>>);

template <template <class> class F>
auto ciphertext() {
  using Kem = insecure::Sike<test::ToySike, LowLatency, F<test::ToySike::Prime>>;
  support::SeededRandom random;
  const auto pair = Kem::generate(random).value();
  const auto sent = Kem::encapsulate(pair.public_key, random).value();
  const bool agrees = Kem::decapsulate(pair.secret_key, sent.ciphertext) == sent.shared_secret;
  return std::pair(sent.ciphertext, agrees);
}

template <template <class> class F>
auto public_key() {
  using Nike = Ctidh<test::ToyCtidh, F<test::ToyPrime>, F<test::ToyPrime>>;
  support::SeededRandom random;
  return Nike::public_key(Nike::SecretKey::generate(random).value(), random).value();
}

}  // namespace

int main() {
  const auto sent = ciphertext<Single>();
  const bool same = sent == ciphertext<Scalar>() && public_key<Single>() == public_key<Scalar>();
  return same && sent.second ? 0 : 1;
}
