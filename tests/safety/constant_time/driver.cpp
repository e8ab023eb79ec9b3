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
#include "points.hpp"
#include "taint.hpp"

namespace {

using namespace isosimd;
using test::require;

#if defined(DRIVER_SCALAR)
template <class P>
using Batch = Fp<P, Lanes<1>, Radix<64>>;
template <class P>
using Single = Batch<P>;
#elif defined(DRIVER_IFMA)
template <class P>
using Batch = Fp<P, Lanes<8>, Radix<52>>;
template <class P>
using Single = Fp<P, SideBySide<Lanes<4>>, Radix<52>>;  // which packs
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

class Driver {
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
    const std::string_view block = text.reveal();
    SecretBytes<1024> noted;
    const std::size_t body = block.find_first_of('\n') + 1;
    auto out = noted.begin();
    for (const std::string_view part :
         {{"# "}, block, block.substr(0, body), {"A: b\n"}, block.substr(body)})
      out = std::ranges::copy(part, out).out;
    require(secret_key_from_pem<Nike>(SecretText(noted).reveal()).value() == key,
            "PEM may have comments and headers");
  }

  /// Valgrind computes a fused multiply-add in software, so a real set gets each backend once.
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

  /// The backends of a real prime take paths that those of a toy prime do not.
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

  /// The doublings that an action has if 2^64 divides p + 1.
  template <class F>
  void many_doublings() {
    TaintedRandom random;
    const auto secret = [&] { return F::random(random).value(); };
    const F a = secret();
    const auto curve = Curve<F>::from_coefficient(a);
    const Point<F> start{secret(), secret()};
    constexpr int count = detail::low_ones<typename F::Prime>;
    static_assert(count >= detail::many_doublings);
    std::array points{start, start};
    detail::clear_even_part<F>(std::array{&points[0], &points[1]}, curve);
    Point<F> expected = start;
    for (int i = 0; i < count; ++i) expected = doubled(expected, curve);
    for (const Point<F>& p : points) {
      auto x = p.x.lane(0);
      test::reveal(x);
      require(declassify(equal(p.x * expected.z, expected.x * p.z)).all(), "all doublings agree");
    }
  }

  /// Every constant-time function on curves, with the curve, the points and the scalars secret.
  template <unsigned L, class F>
  void curves(std::size_t e) {
    const Basis<F> known = torsion_basis_vartime<L>(F::from_integer(6), e).value;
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
    note_secret(coordinates<L>(r, p, q, a, e).of_q.bytes[0]);
    note_secret(F(weil_pairing<L>(p, r, a, e) * tate_pairing<L>(p, p, a, e)).lane(0));

    SecretBytes<2> shared;
    TaintedRandom{}(shared);
    const auto by_bytes = multiple(p, shared, a);
    const auto by_integer = multiple(p, -(shared[0] + 256 * shared[1]), a);
    require(declassify(equal(by_bytes, -by_integer)).all(), "bytes and integers multiply alike");

    std::array points{multiple(Point<F>{a, F::one()}, k.scalars(), 9, curve)};
    const auto there = isogeny_chain<L>(curve, q, e, points);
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

  /// The same for a composite order, on x-coordinates, which may be the twist's.
  template <class F>
  void smooth_order(const Order& n) {
    const auto secret_basis = [](const Order& order) -> Basis<F> {
      const Basis<F> known = torsion_basis_vartime(F::from_integer(6), order).value;
      return {tainted(known.p), tainted(known.q), tainted(known.difference)};
    };
    const auto curve = Curve<F>::from_coefficient(tainted(F::from_integer(6)));
    const Basis<F> basis = secret_basis(n);
    const Point<F> kernel = three_point_ladder(basis, curve, 5U);
    const auto found = coordinates(kernel, basis, curve, n);
    const auto logarithm =
        discrete_log(tate_pairing(basis, curve, n), weil_pairing(basis, curve, n), n);
    note_secret(found.of_q.bytes[0]);
    note_secret(logarithm.value.bytes[0]);

    Basis<F> images = secret_basis(25);
    const auto there = smooth_isogeny(curve, kernel, n, images);
    const auto back = dual_smooth_isogeny(curve, kernel, basis.q, n, images);
    note_secret(images.difference.lane(0));
    require(declassify(has_order(kernel, n, curve) & found.valid & logarithm.valid & there.valid &
                       back.valid)
                .all(),
            "every function of a smooth order accepts its input");
  }

  template <class F>
  static void points() {
    test::use_points_as_values<F>(tainted<F>, TaintedRandom{});
  }

  /// The isogeny between products that Kani's lemma gives for two degrees, with every curve and
  /// point secret. The generators have order 2^5.
  template <class F>
  static void kani(unsigned first_degree, unsigned second_degree, Torsion torsion) {
    F a = F::from_integer(6);
    for (int i = 0; i < 12; ++i) a = two_isogeny_step(a, F::Mask::all()).value;
    const auto curve = Curve<F>::from_coefficient(a);
    const Basis<F> basis = torsion_basis_vartime<2>(a, 5).value;
    const auto side = [&](unsigned degree) {
      Point<F> kernel;  // The twist has no point of such an order, so try some.
      for (int n = 1; !declassify(smooth_isogeny(curve, kernel, degree).valid).all(); ++n) {
        kernel = multiple(Point<F>(F::from_integer(n, 1)), 415951200 / degree, curve);
      }
      std::array images{Point<F>(basis.p), Point<F>(basis.q)};
      const F b = smooth_isogeny(curve, kernel, degree, images).codomain.coefficient();
      for (Point<F>& image : images) image = {tainted(image.x), tainted(image.z)};
      return std::pair(tainted(b), images);
    };
    const auto [first, on_first] = side(first_degree);
    const auto [second, on_second] = side(second_degree);
    const ProductGenerators<F> generators{
        {{on_first[0], on_second[0]}, {on_first[1], on_second[1]}}};

    const Point<F> identity(tainted(F::one()), tainted(F::zero()));
    std::array points{generators[0]};
    const std::array differences{ProductPoint<F>{identity, identity}};
    const auto image =
        product_isogeny<F>({first, second}, generators, torsion == Torsion::extra ? 3 : 5, torsion,
                           points, differences);
    auto bytes = image.codomain.first.lane(0);
    test::reveal(bytes);
    require(declassify(image.valid).all(), "Kani's kernel leads to a product");
  }

  /// Over Fp, the functions that tell a secret curve from its twist. x = 1 has order 4.
  template <class F>
  static void twists() {
    const F a = tainted(F::from_integer(6));
    const auto curve = Curve<F>::from_coefficient(a);
    const Point<F> kernel(tainted(F::one()));
    std::array points{Point<F>(a)};
    const auto four = isogeny_chain<2>(curve, kernel, 2, points);
    const auto two = isogeny_chain<2>(curve, doubled(kernel, curve), 1, points);
    const auto model = canonical_coefficient(a);
    require(declassify(four.valid & two.valid & two_isogeny_neighbours(a).valid &
                       isomorphism(a, model.value).valid)
                .all(),
            "every model exists");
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

/// A backend that only long primes have must give what scalar code gives.
template <class F>
void visit_long_field() {
  Driver driver;
  Driver scalar_driver;
  driver.field<F>();
  scalar_driver.field<Fp<typename F::Prime, Lanes<1>>>();
  require(driver.digest() == scalar_driver.digest(), "a long prime's backends agree");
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

  Driver driver;
#if defined(DRIVER_CURVES)
  const std::string_view expected = "026e82d30e09ffd24d48673644ae7980";
  using F = Fp2<Batch<Prime<"415951199">>>;  // 2^5 * 3^4 * 5^2 * 7^2 * 131 - 1
  for (const std::size_t exponent : {1U, 4U, 5U}) driver.curves<2, F>(exponent);
  driver.curves<3, F>(2);
  driver.curves<131, F>(1);
  for (const int order : {14, 4 * 9 * 7, 2 * 13}) driver.smooth_order<F>(order);
  Driver::points<F>();
  Driver::kani<F>(3, 5, Torsion::extra);
  Driver::kani<F>(7, 25, Torsion::exact);
  Driver::kani<Fp2<Single<F::Prime>>>(7, 25, Torsion::exact);
  Driver::twists<F::Base>();
  Driver::twists<Batch<Prime<"2521">>>();
#elif defined(DRIVER_REAL_SETS) && defined(DRIVER_BRIEFLY)
  const std::string_view expected = "ff4f6055ae7da7079ede494fe04b9d69";
  driver.real_sets();
#elif defined(DRIVER_REAL_SETS)
  const std::string_view expected = "1c03adcfa84e125e247523609aa070a5";
  driver.csidh<Csidh512, Oayt>();
  driver.ctidh<Ctidh512>();
  driver.sike<SikeP434>();
  driver.field<Batch<P2047>>();
#else
  driver.csidh<test::ToyCsidh, Oayt>();
#ifdef ISOSIMD_VALGRIND
  const std::string_view expected = "100733c5c92ff980f16051da66e8416f";
  driver.csidh<test::ToyCsidh, DummyFree>();
  driver.csidh<test::ToyCsidh, Classic>();
  driver.many_doublings<Batch<test::ManyTwosPrime>>();
  driver.many_doublings<Single<test::ManyTwosPrime>>();
#else
  const std::string_view expected = "20473f825a640a9036a99e8ad81662e1";
#endif
  driver.ctidh<test::ToyCtidh>();
  driver.sike<test::ToySike>();
  driver.field<Batch<P511>>();
#endif
#if defined(DRIVER_IFMA)
  visit_long_field<Fp<P511, Lanes<4, 2>, Radix<43>>>();
  visit_long_field<Fp<P1020, Lanes<2>, Radix<49>>>();
  visit_long_field<Fp<P1020, Lanes<1, 8>, Radix<49>>>();
#endif
#if defined(DRIVER_REAL_SETS) && !defined(DRIVER_BRIEFLY)
  visit_long_field<Fp<P4095, Lanes<4>, Radix<27>>>();
#endif
  require(test::float_state() == float_state, "the floating-point state is as it was");
  const std::string digest = driver.digest();
  std::puts(digest.c_str());
  require(digest == expected, "the results are the known ones");
}
