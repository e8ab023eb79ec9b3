// Lines that must not compile. `./dev test misuse` defines MISUSE, and expects from g++ an error
// for each, with the words beside it; "one error" allows no other. Without the macro it compiles.
#include <isosimd/isosimd.hpp>

#include <ostream>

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

void fields(F& x, [[maybe_unused]] const Strangers& other) {
  if (declassify(is_zero(x)).any()) x = x + x;
#ifdef MISUSE
  const auto named = x + x;
  if (is_zero(x)) x = x + x;                   // one error: is no bool
  x = x + F(static_cast<bool>(is_zero(x)));    // error: is no bool
  if (x == x) x = x + x;                       // one error: is no bool
  x = x + other.prime;                         // one error: lie in different fields
  x = x * other.layout;                        // one error: lie in different fields
  x /= other.prime;                            // one error: lie in different fields
  x *= other.extension;                        // one error: lie in different fields
  x = other.extension;                         // one error: same field can be assigned
  x = 3;                                       // one error: from_integer
  x = named * named;                           // one error: named with auto
  x = 2 * named;                               // one error: named with auto
  x = x / named;                               // one error: named with auto
  x = -named;                                  // one error: named with auto
  x = square(named);                           // one error: named with auto
  x += named;                                  // one error: named with auto
  x = named;                                   // one error: named with auto
  x = 0.5 * x;                                 // one error: floating-point number
  x = x ^ 2;                                   // one error: is no power
  other.stream << x;                           // one error: include <isosimd/field/text.hpp>
  to_string(x, 0);                             // one error: include <isosimd/field/text.hpp>
  F::parse("1");                               // one error: include <isosimd/field/text.hpp>
  x = pow(x, "(p+1)/5");                       // error: must_be_an_integer_formula
  Prime<"5*2^248-l"> mistyped;                 // one error: a prime is an integer
  Prime<"2^2^2^2^2^2"> huge;                   // one error: at most 16384 bits
  Prime<"1-2^7"> negative;                     // one error: must be an odd prime
  Fp<P511, Lanes<8>, Radix<53>> too_wide;      // error: no kernel has this layout
  Fp<P2047, Lanes<4>, Radix<30>> overflowing;  // error: no kernel has this layout
  Fp<P511, Lanes<4>, FloatRadix<50>> inexact;  // error: no kernel has this layout
  Prime<"42"> even;                            // error: must be an odd prime
  Fp<P511, SideBySide<Lanes<1>>> alone;        // one error: needs a layout with lanes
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
