// One key exchange. The README shows this program from its first include on.
#include <isosimd/protocol/ctidh.hpp>

int main() {
  using Nike = isosimd::Ctidh<isosimd::Ctidh4096>;
  const auto alice = Nike::SecretKey::generate().value();
  const auto bob = Nike::SecretKey::generate().value();
  const auto sent = Nike::public_key(alice).value().to_bytes();
  const auto received = Nike::PublicKey::from_bytes(sent);  // Validates the curve.
  if (!received) return 1;                                  // describe(received.error()) says why.
  const auto bobs_secret = Nike::derive(bob, *received).value();
  return bobs_secret == Nike::derive(alice, Nike::public_key(bob).value()).value() ? 0 : 1;
}
