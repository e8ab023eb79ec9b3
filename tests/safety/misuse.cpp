// Lines that must not compile. `./dev test misuse` defines MISUSE, and expects from g++ an error
// for each, with the words beside it; "one error" allows no other. Without the macro it compiles,
// and with IGNORED it warns of each answer that is dropped.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/isosimd.hpp>

#include <ostream>
#include <string>
#include <type_traits>

using namespace isosimd;

using F = Fp<Prime<"47">, Lanes<1>>;
using Nike = Ctidh<Ctidh512>;
using Kem = insecure::Sike<SikeP434>;

struct Strangers {
  Fp<Prime<"43">, Lanes<1>> prime;
  Fp<Prime<"47">, Lanes<2>> layout;
  Fp2<F> extension;
  std::ostream& stream;
  Ctidh<Ctidh511>::SecretKey secret_key;
  Ctidh<Ctidh1024>::PublicKey public_key;
  insecure::Sike<SikeP503>::PublicKey sike_key;
};

struct WideBound : Csidh512 {
  static constexpr int classic_bound = 300;
};

template <auto A, class P = Prime<"839">>
struct Based {
  using Prime = P;
  static constexpr auto base_coefficient = A;
  static constexpr std::array batch_sizes{3};
  static constexpr std::array batch_bounds{1};
};

void fields(F& x, [[maybe_unused]] const Strangers& other) {
  if (declassify(is_zero(x)).any()) x = x + x;
#ifdef MISUSE
  const auto named = x + x;
  if (is_zero(x)) x = x + x;                 // one error: is no bool
  x = x + F(static_cast<bool>(is_zero(x)));  // error: is no bool
  if (x == x) x = x + x;                     // one error: is no bool
  x = x + other.prime;                       // one error: lie in different fields
  x = x * other.layout;                      // one error: lie in different fields
  x /= other.prime;                          // one error: lie in different fields
  x *= other.extension;                      // one error: lie in different fields
  x == other.prime;                          // one error: lie in different fields
  other.extension + other.layout;            // one error: lie in different fields
  x += 0.5;                                  // one error: floating-point number
  x = other.extension;                       // one error: same field can be assigned
  x = 3;                                     // one error: from_integer
  x = named * named;                         // one error: named with auto
  x = 2 * named;                             // one error: named with auto
  x = x / named;                             // one error: named with auto
  x = -named;                                // one error: named with auto
  x = square(named);                         // one error: named with auto
  x += named;                                // one error: named with auto
  x = named;                                 // one error: named with auto
  const auto borrowed = borrowing::operator*(2, x);
  x = borrowed * x;  // one error: named with auto
  const Packed<F, 2> pair(x, x);
  const auto named_mix = mix<Form::way(1), Form::way(0)>(pair);
  Packed<F, 2> moved = named_mix;              // one error: named with auto
  moved = pair * named_mix;                    // one error: named with auto
  moved = mix<Form::way(2), Form{}>(pair);     // error: names a way outside its group
  moved = mix<Form{}, Form{}, Form{}>(pair);   // error: one, two, four or eight forms
  constexpr Form large = 17 * Form::way(0);    // error: takes_multiples_up_to_16
  x = 0.5 * x;                                 // one error: floating-point number
  x = x ^ 2;                                   // one error: is no power
  other.stream << x;                           // one error: include <isosimd/field/text.hpp>
  to_string(x, 0);                             // one error: include <isosimd/field/text.hpp>
  F::parse("1");                               // one error: include <isosimd/field/text.hpp>
  x = pow(x, "(p+1)/5");                       // error: must_be_an_integer_formula
  Prime<"5*2^248-l"> mistyped;                 // one error: a prime is an integer
  Prime<"2^2^2^2^2^2"> huge;                   // one error: at most 16384 bits
  Prime<"1-2^7"> negative;                     // one error: must be an odd prime
  Fp<P511, Lanes<8>, Radix<53>> too_wide;      // error: no backend has this layout
  Fp<P2047, Lanes<4>, Radix<30>> overflowing;  // error: no backend has this layout
  Fp<P511, Lanes<4>, FloatRadix<50>> inexact;  // error: no backend has this layout
  Prime<"42"> even;                            // error: must be an odd prime
  Fp<P511, SideBySide<Lanes<1>>> alone;        // one error: needs a layout with lanes
#endif
}

void curves([[maybe_unused]] F& x, [[maybe_unused]] const Strangers& other) {
#ifdef MISUSE
  const Curve<F> e{x, x};
  const Point<F> p(x);
  const FullPoint<F> q{x, x};
  Curve<F>{x};                                // one error: write Curve<F>::from_coefficient(a)
  static_cast<void>(Curve<F>(x));             // one error: write Curve<F>::from_coefficient(a)
  greatest_coefficient(Point<F>(x));          // error: write Fp2<F> for the field
  FullPoint<F>{x};                            // one error: needs its y
  Basis<F>{x};                                // one error: needs x(P - Q) too
  Basis<F>{x, x};                             // one error: needs x(P - Q) too
  Integers<F>{5};                             // one error: bytes for each lane
  permute(other.layout, {1});                 // one error: an index for each lane
  torsion_basis<2>(other.extension, 4);       // one error: torsion_basis_vartime
  F::from_integer(3.0);                       // one error: is no integer
  Fp2<F>::from_integer(1, 3.0F);              // one error: is no integer
  pow(x, std::integral_constant<int, -1>{});  // one error: would lose its sign
  pow(x, 0.5);                                // one error: is no integer
  x.lane(0.0);                                // one error: is no integer
  F::Mask::from_bits(1.0);                    // one error: is no integer
  multiple(p, 3.0, e);                        // one error: is no integer
  multiple(q, 3.0L, x);                       // one error: is no integer
  multiple(p, {}, 8.0, e);                    // one error: is no integer
  isogeny_chain<2>(e, p, 4.0);                // one error: is no integer
  smooth_isogeny(e, p, 48.0);                 // one error: is no integer
  static_cast<void>(Order(6.0));              // one error: is no integer
  static_cast<void>(Order(2, 3));             // one error: an Order is one integer
  torsion_basis_vartime(other.extension);     // one error: (curve, order)
  dual_isogeny_chain(e, p, p, 16);            // one error: write dual_isogeny_chain<L>
  Order(6) / 2;                               // one error: an Order has no arithmetic
  smooth_isogeny(e, p);                       // one error: kernel point and its order
  smooth_isogeny(e, lift_x(x, e), 6);         // one error: check .valid
  smooth_isogeny(e, p, 6, p);                 // one error: a variable that is not const
  smooth_isogeny(e, p, 6, q);                 // one error: p.x_only()
  isogeny_chain(e, p, 16);                    // one error: write isogeny_chain<L>
  dual_smooth_isogeny(e, p, 6);               // one error: forms a basis
  weil_pairing(p, p, e, 6);                   // one error: leave the sign open
  weil_pairing<2>(p, p, e, 1);                // one error: leave the sign open
  has_order(p, Integers<F>(), e);             // one error: the same in all lanes
  const Order unread = Order::parse("6");     // one error: parse(text).value()
  tate_pairing(q, q, e, 6, 2);                // one error: embedding degree
  discrete_log(q, q, 6);                      // one error: for points, write coordinates
  coordinates(p, p, p, e, 6);                 // one error: for points with y
  has_order(p, 6);                            // one error: write has_order(p, order, curve)
  torsion_basis(other.extension, 6);          // one error: torsion_basis_vartime
  torsion_basis_vartime(e, 6);                // one error: a basis needs Fp2
  optimal_strategy(4.5, {});                  // one error: is no integer
  discrete_log<2>(x, x, 1.0);                 // one error: is no integer
#endif
}

void points([[maybe_unused]] const Curve<F>& e, [[maybe_unused]] const CurvePoint<F>& p,
            [[maybe_unused]] const Integers<F>& k, [[maybe_unused]] std::ostream& stream) {
#ifdef MISUSE
  const FullPoint<F> q = p;
  const WeierstrassCurve<F> w(1, 0);
  e(0, 0);                    // one error: write CurvePoint(curve, x, y)
  e.j_invariant();            // one error: write j_invariant(curve)
  e.random_point();           // one error: write random_point(curve)
  e.isogeny(p);               // one error: write smooth_isogeny
  Curve<F>{0, 6, 0, 1, 0};    // one error: WeierstrassCurve
  CurvePoint{e, 0};           // one error: identity(curve)
  CurvePoint{e, p.x_only()};  // one error: needs its y
  CurvePoint{w, 0, 0};        // one error: to_montgomery
  montgomery_model(w);        // one error: montgomery_model_vartime
  p.order();                  // one error: write point_order
  p.xy();                     // one error: affine(p)
  p.x();                      // one error: affine(p).x
  p[0];                       // one error: affine(p)
  p.is_zero();                // one error: is_identity(p)
  p == 0;                     // one error: is_identity(p)
  if (p) return;              // one error: is no bool
  q + q;                      // one error: only a CurvePoint
  3 * q;                      // one error: only a CurvePoint
  -p.x_only();                // one error: both P and -P
  p / 2;                      // one error: no quotient
  p.x* p;                     // one error: no field element
  std::string("3") * p;       // one error: string literal
  "3^" * p;                   // error: must_be_an_integer_formula
  point_order(p) * p;         // one error: check .valid
  3 * random_point(e);        // one error: may have failed
  multiple(p, 3);             // one error: write multiple(p, k, curve)
  k + 1;                      // one error: no arithmetic
  p.x < p.y;                  // one error: is_less
  p.x % 2;                    // one error: is_odd
  stream << p;                // one error: include <isosimd/field/text.hpp>
  to_string(k);               // one error: include <isosimd/field/text.hpp>
  stream << (p == p);         // one error: make it public with declassify
  stream << random_point(e);  // one error: print its value()
#endif
}

bool keys(const Nike::SecretKey& key, [[maybe_unused]] const Strangers& other) {
#ifdef MISUSE
  const auto zero_for_success = [](std::span<std::uint8_t>) { return 0; };
  Nike::public_key(other.secret_key);                 // error: no matching function
  Nike::derive(key, other.public_key);                // error: no matching function
  Kem::encapsulate(other.sike_key);                   // error: no matching function
  Ctidh<Ctidh512, F> wrong_field;                     // error: the parameter set's prime
  insecure::Sike<SikeP434, LowLatency, F> wrong_too;  // error: must be the parameter set's
  Csidh<WideBound, Classic>::SecretKey::generate();   // error: classic_bound
  Nike::SecretKey blank_secret;                       // error: is private
  Nike::PublicKey blank_public{};                     // error: is private
  Kem::SecretKey blank_sike;                          // error: is private
  Nike::SecretKey::generate(zero_for_success);        // error: no matching function
  if (key.to_bytes() < key.to_bytes()) return false;  // error: deleted function
#endif
  return key.to_bytes() == Nike::SecretKey::Bytes();
}

void families([[maybe_unused]] const Ctidh<Based<6>>::PublicKey& key,
              [[maybe_unused]] const Ctidh<Based<0>>::SecretKey& floor_secret) {
#ifdef MISUSE
  using P659 = Prime<"659">;
  key.twist();                                     // one error: only on the floor is a twist a key
  Ctidh<Based<0>>::derive(floor_secret, key);      // error: no matching function
  ClassGroup<Prime<"839">>::act_vartime({}, key);  // error: no matching function
  Ctidh<Based<2>>::PublicKey::base();              // one error: is a singular curve
  Ctidh<Based<837>>::PublicKey::base();            // one error: is a singular curve
  Ctidh<Based<845>>::PublicKey::base();            // one error: between -p and p
  Ctidh<Based<3, P659>>::PublicKey::base();        // one error: unless 8 divides p + 1
  Ctidh<Based<1LL << 40>>::PublicKey::base();      // one error: write static constexpr int
#endif
}

#ifdef IGNORED
void ignored_answers(const F& x, const Curve<F>& curve, const Point<F>& point,
                     std::span<const Nike::PublicKey::Bytes> keys) {
  Nike::PublicKey::from_bytes(keys[0]);  // warning
  from_hex<Nike::PublicKey::Bytes>("");  // warning
  F::from_bytes(x.to_bytes());           // warning
  F::from_bytes_masked(x.to_bytes());    // warning
  is_square(x);                          // warning
  isogeny_chain<2>(curve, point, 1);     // warning
}
#endif
