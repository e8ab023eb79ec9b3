// Takes secrets through every call of every protocol, and checks a digest of the results, which is
// the same in every build. `./dev test timing` runs it under Valgrind, and `./dev test flags` under
// hostile compiler flags. An argument names a floating-point mode, or a leak to plant.
#include <isosimd/isosimd.hpp>

#include <string_view>
#include <vector>

#include "../../protocol/sike/toy.hpp"
#include "../../protocol/toy_sets.hpp"
#include "../../support/seeded_random.hpp"
#include "float_modes.hpp"
#include "taint.hpp"

namespace {

using namespace isosimd;
using test::require;

#if defined(TOUR_SCALAR)
template <class P>
using Batch = Fp<P, Lanes<1>, Radix<64>>;
template <class P>
using Single = Batch<P>;
#elif defined(TOUR_IFMA)
template <class P>
using Batch = Fp<P, Lanes<8>, Radix<52>>;
template <class P>
using Single = Fp<P, Lanes<4, 2>, Radix<43>>;
#else
template <class P>
using Batch = Fp<P>;
template <class P>
using Single = LowLatencyFp<P>;
#endif

/// One group: full on four lanes, and short on eight.
constexpr std::size_t items = 4;

struct TaintedRandom {
  support::SeededRandom generator{1};

  bool operator()(std::span<std::uint8_t> bytes) {
    generator(bytes);
    test::taint(bytes);
    return true;
  }
};

class Tour {
 public:
  template <class Set, class Style>
  void csidh() {
    using P = typename Set::Prime;
    using Nike = Csidh<Set, Style, Combined, Batch<P>, Single<P>>;
    single_calls<Nike>();
    batch<Nike>();
#ifdef ISOSIMD_VALGRIND
    batch<Csidh<Set, Style, ExtraDummy, Batch<P>, Single<P>>>();
#endif
    batch<Csidh<Set, Style, ExtraInfinity, Batch<P>, Single<P>>>();
  }

  template <class Set>
  void ctidh() {
    using Nike = Ctidh<Set, Batch<typename Set::Prime>, Single<typename Set::Prime>>;
    single_calls<Nike>();
    batch<Nike>();

    // A group of eight and one of four, against a single call.
    TaintedRandom random;
    const auto key = Nike::SecretKey::generate_like_highctidh(random).value();
    const std::vector peers(12, Nike::PublicKey::base());
    const auto expected = Batcher<Nike>().derive(key, peers[0]).value();
    for (const auto& secret : Nike::derive_batch(key, peers, random).value())
      require(secret == expected, "every path gives one secret");
    const auto text = to_pem<Nike>(key);
    require(secret_key_from_pem<Nike>(text.reveal()).value() == key, "a key survives PEM");
  }

  /// Valgrind computes a fused multiply-add in software, so a real set gets each kernel once.
  void real_sets() {
    using Nike = Ctidh<Ctidh511, Batch<P511>, Single<P511>>;
    const auto key = Nike::SecretKey::generate(random_).value();
    const std::vector peers(items + 1, Nike::PublicKey::base());  // A group, and a single call.
    for (const auto& secret : Nike::derive_batch(key, peers, random_).value())
      note_secret(secret.to_bytes());
  }

  template <class Set>
  void sike() {
    using P = typename Set::Prime;
    encapsulation<insecure::Sike<Set, HighThroughput, Batch<P>>>();
    encapsulation<insecure::Sike<Set, LowLatency, Single<P>>>();
    encapsulation<insecure::Sike<Set, MultiCore<2>, Single<P>>>();
  }

  /// The kernels of a real prime take paths that those of a toy prime do not.
  template <class F>
  void field() {
    typename F::Bytes bytes;
    random_(bytes);
    bytes.back() = 0;
    std::array<typename F::Bytes, F::lanes> lanes;
    lanes.fill(bytes);
    const F a = F::from_bytes(lanes).value();
    const F b = pow(a, std::span(bytes).first(1));
    F c = a * b - square(a - b) * (a + b + b);
    F d = c + a - b;
    conditional_swap(is_square(c) ^ equal(c, d), c, d);
    require(declassify(equal(inverse(c) * c, F::one())).all(), "an inverse is one");
    note_secret(c.lane(0));

    const int n = bytes[0] - 128;  // As secret as the elements.
    const F r = F::random(random_).value();
    const auto same = (n * a + 3 * r - n) / 3 / b * b == (a - 1) * F::from_integer(n) / 3 + r;
    require(declassify(same).all(), "integers and quotients obey the field's laws");
  }

  /// The doublings that an action has if 2^64 divides p + 1. They are right for every prime, so
  /// they take the toy's kernels.
  template <class F>
  void many_doublings() {
    TaintedRandom random;
    const auto secret = [&] { return F::random(random).value(); };
    const F a = secret();
    const auto curve = Curve<F>::from_coefficient(a);
    const Point<F> start{secret(), secret()};
    std::array points{start, start, start};
    const detail::UnitCurve<F> unit{curve.a24 * inverse(curve.c24)};
    for (int i = 0; i < 2; ++i) detail::double_into(points[0], points[0], unit);
    detail::double_abreast(points[1], points[2], a, 2);
    const Point<F> expected = doubled(doubled(start, curve), curve);
    for (const Point<F>& p : points) {
      auto x = p.x.lane(0);
      test::reveal(x);
      require(declassify(equal(p.x * expected.z, expected.x * p.z)).all(), "all doublings agree");
    }
  }

  /// Every constant-time function on curves, with the curve, the points and the scalars secret.
  template <unsigned L, class F>
  void curves(std::size_t e) {
    const Basis<F> known = torsion_basis<L>(F::from_integer(6), e);
    const F a = tainted(F::from_integer(6));
    const Basis<F> basis{tainted(known.p), tainted(known.q), tainted(known.difference)};
    const auto curve = Curve<F>::from_coefficient(a);
    Integers<F> k;
    for (auto& bytes : k.bytes) TaintedRandom{}(bytes);

    const auto [p, q, is_lifted] = lift_basis(basis, a);
    const auto r = point_sum(multiple(p, k.scalars(), 9, a), multiple(q, -3, a), a);
    const auto found = coordinates<L>(r.x_only(), basis, a, e);
    const F weil = weil_pairing<L>(basis_of(p, q, a).value, a, e);
    const auto logarithm = discrete_log<L>(tate_pairing<L>(basis, a, e), weil, e);
    note_secret(found.of_p.bytes[0]);
    note_secret(logarithm.value.bytes[0]);

    std::array points{multiple(Point<F>{a, F::one()}, k.scalars(), 9, curve)};
    const auto there = isogeny_chain<L>(curve, q.x_only(), e, points);
    const auto back = dual_isogeny_chain<L>(curve, q.x_only(), p.x_only(), e, points);
    const auto smooth = smooth_isogeny(curve, p.x_only(), std::array{PrimePower{L, e}}, points);
    const auto next = two_isogeny_step(there.codomain.coefficient(), is_square(points[0].x));
    const auto model = canonical_coefficient(next.value);
    const auto map = isomorphism(next.value, model.value);
    map.value.push(points[0]);
    note_secret(F(points[0].x * inverse(points[0].z)).lane(0));
    require(declassify(is_lifted & has_order<L>(p.x_only(), e, curve) & found.valid &
                       logarithm.valid & there.valid & back.valid & smooth.valid & map.valid)
                .all(),
            "every curve function accepts its input");
  }

  std::string digest() {
    std::array<std::uint8_t, 16> bytes{};
    transcript_.squeeze(bytes);
    return to_hex(bytes);
  }

 private:
  void note(std::span<const std::uint8_t> bytes) { transcript_.absorb(bytes); }

  template <class Bytes>
  void note_secret(Bytes bytes) {
    test::reveal(bytes);
    note(bytes);
  }

  template <class F>
  static F tainted(const F& x) {
    auto lanes = x.to_bytes();
    for (auto& bytes : lanes) test::taint(bytes);
    return F::from_bytes_masked(lanes).value;
  }

  /// The key after a trip through both texts, with all of its bytes tainted.
  template <class Key>
  Key reimported(const Key& key) {
    using Bytes = typename Key::Bytes;
    Bytes bytes = key.to_bytes();
    note_secret(bytes);
    test::taint(bytes);
    bytes = from_hex<Bytes>(to_hex(bytes).reveal()).value();
    bytes = from_base64<Bytes>(to_base64(bytes).reveal()).value();
    Key copy = Key::from_bytes(bytes).value();
    require(copy == key, "a key survives its encodings");
    if constexpr (requires { copy.to_packed(); }) return Key::from_packed(copy.to_packed()).value();
    return copy;
  }

  template <class Nike>
  void single_calls() {
    const auto key = reimported(Nike::SecretKey::generate(random_).value());
    const auto peer = Nike::PublicKey::from_bytes(Nike::public_key(key, random_)->to_bytes());
    const auto shared = Nike::derive(key, peer.value(), random_).value();
    note_secret(shared.to_bytes(Format::plain));
    note_secret(shared.hashed());
  }

  template <class Nike>
  void batch() {
    std::vector<typename Nike::SecretKey> keys;
    while (keys.size() < items) keys.push_back(Nike::SecretKey::generate(random_).value());
    std::vector<typename Nike::PublicKey::Bytes> sent;
    for (const auto& key : Nike::public_key_batch(keys, random_).value())
      sent.push_back(key.to_bytes());
    std::vector<typename Nike::PublicKey> peers;
    for (const auto& key : Nike::validate_batch(sent)) peers.push_back(key.value());
    peers = Nike::blind_batch(keys[0], peers, random_).value();
    for (const auto& key : peers) note(key.to_bytes());
    const auto secrets = Nike::derive_batch(keys, peers, random_, Threads{2}).value();
    require(secrets[0] != secrets[1], "different keys give different secrets");
    for (const auto& secret : secrets) note_secret(secret.to_bytes());
  }

  template <class Kem>
  void encapsulation() {
    const auto pair = Kem::generate(random_).value();
    const auto key = reimported(pair.secret_key);
    const auto [ciphertext, secret] = Kem::encapsulate(pair.public_key, random_).value();
    note(ciphertext.to_bytes());

    // A good ciphertext, one with a bad point, and one with a bad message.
    std::vector ciphertexts(3, ciphertext);
    for (std::size_t i = 1; i < ciphertexts.size(); ++i) {
      auto bytes = ciphertext.to_bytes();
      (i == 1 ? bytes.front() : bytes.back()) ^= 1;
      ciphertexts[i] = Kem::Ciphertext::from_bytes(bytes).value();
    }
    const auto secrets = Kem::decapsulate_batch(key, ciphertexts).value();
    require(secrets[0] == secret && secrets[1] != secret && secrets[2] != secret,
            "SIKE accepts the good ciphertext alone");
    for (const auto& each : secrets) note_secret(each.to_bytes());
  }

  TaintedRandom random_;
  Shake256 transcript_;
};

/// A kernel that only long primes have must give what scalar code gives.
template <class F>
void visit_long_field() {
  Tour tour;
  Tour scalar_tour;
  tour.field<F>();
  scalar_tour.field<Fp<typename F::Prime, Lanes<1>>>();
  require(tour.digest() == scalar_tour.digest(), "a long prime's kernels agree");
}

void plant(std::string_view leak) {
  std::array<std::uint8_t, 1> secret{};
  TaintedRandom{}(secret);
  static std::array<volatile unsigned, 256> table;
  table[0] = 7;
  if (leak == "branch" && secret[0] > 100) std::puts("large");
  if (leak == "address") table[1] = table[secret[0]];
  if (leak == "division") table[1] = secret[0] / table[0];
  if (leak == "heap") {
    const std::vector<std::uint8_t> copy(secret.begin(), secret.end());
    asm volatile("" : : "r"(copy.data()) : "memory");
  }
  test::reveal(secret);
}

}  // namespace

int main(int count, char** arguments) {
  const std::string_view argument = count > 1 ? arguments[1] : "nearest";
  plant(argument);
  if (!test::enter_float_mode(argument)) return 0;
  const auto float_state = test::float_state();

  Tour tour;
#if defined(TOUR_CURVES)
  const std::string_view expected = "16f0c45d305eb0dacc48175802aa9ae6";
  using F = Fp2<Batch<Prime<"415951199">>>;  // 2^5 * 3^4 * 5^2 * 7^2 * 131 - 1
  for (const std::size_t exponent : {1U, 4U, 5U}) tour.curves<2, F>(exponent);
  tour.curves<3, F>(2);
  tour.curves<131, F>(1);
#elif defined(TOUR_REAL_SETS) && defined(TOUR_BRIEFLY)
  const std::string_view expected = "ff4f6055ae7da7079ede494fe04b9d69";
  tour.real_sets();
#elif defined(TOUR_REAL_SETS)
  const std::string_view expected = "1c03adcfa84e125e247523609aa070a5";
  tour.csidh<Csidh512, Oayt>();
  tour.ctidh<Ctidh512>();
  tour.sike<SikeP434>();
  tour.field<Batch<P2047>>();
#else
  tour.csidh<test::ToyCsidh, Oayt>();
#ifdef ISOSIMD_VALGRIND
  const std::string_view expected = "100733c5c92ff980f16051da66e8416f";
  tour.csidh<test::ToyCsidh, DummyFree>();
  tour.csidh<test::ToyCsidh, Classic>();
  tour.many_doublings<Batch<test::ToyPrime>>();
  tour.many_doublings<Single<test::ToyPrime>>();
#else
  const std::string_view expected = "20473f825a640a9036a99e8ad81662e1";
#endif
  tour.ctidh<test::ToyCtidh>();
  tour.sike<test::ToySike>();
  tour.field<Batch<P511>>();
#endif
#if defined(TOUR_IFMA)
  visit_long_field<Fp<P1020, Lanes<2>, Radix<49>>>();
  visit_long_field<Fp<P1020, Lanes<1, 8>, Radix<49>>>();
#endif
#if defined(TOUR_REAL_SETS) && !defined(TOUR_BRIEFLY)
  visit_long_field<Fp<P4095, Lanes<4>, Radix<27>>>();
#endif
  require(test::float_state() == float_state, "the floating-point state is as it was");
  const std::string digest = tour.digest();
  std::puts(digest.c_str());
  require(digest == expected, "the results are the known ones");
}
