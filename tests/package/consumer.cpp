// A user's program, which `./dev test packaging` builds outside the checkout in each supported way.
// It uses no curve toolkit, so it needs no Boost.
#include <isosimd/protocol/csidh.hpp>

int main() {
  using Nike = isosimd::Csidh<isosimd::Csidh512>;
  const auto alice = Nike::SecretKey::generate().value();
  const auto bob = Nike::SecretKey::generate().value();
  const auto of_alice = Nike::derive(alice, Nike::public_key(bob).value()).value();
  const auto of_bob = Nike::derive(bob, Nike::public_key(alice).value()).value();
  return of_alice.to_bytes() == of_bob.to_bytes() ? 0 : 1;
}
