// One party of a CTIDH exchange, for live_exchange.py: ctidh_party SET PEER_SECRET PEER_PUBLIC.
// Prints, in hexadecimal: a fresh secret key, its public key, the secret that it shares with the
// peer, and the public key that belongs to the peer's secret key.
#include <isosimd/core/encoding.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <iostream>
#include <string_view>

#include "protocol/instances/nike.hpp"

using namespace isosimd;

namespace {

template <class Key>
Key parse(std::string_view hex) {
  return Key::from_bytes(from_hex<typename Key::Bytes>(hex).value()).value();
}

template <class Parameters>
int play(std::string_view peer_secret, std::string_view peer_public) {
  using Nike = Ctidh<Parameters>;
  using SecretKey = typename Nike::SecretKey;
  const auto secret = SecretKey::generate().value();
  const auto shared = Nike::derive(secret, parse<typename Nike::PublicKey>(peer_public)).value();
  std::cout << to_hex(secret.to_bytes()).reveal() << '\n'
            << to_hex(Nike::public_key(secret)->to_bytes()) << '\n'
            << to_hex(shared.to_bytes()).reveal() << '\n'
            << to_hex(Nike::public_key(parse<SecretKey>(peer_secret))->to_bytes()) << '\n';
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view set = argc == 4 ? argv[1] : "";
  if (set == "511") return play<Ctidh511>(argv[2], argv[3]);
  if (set == "512") return play<Ctidh512>(argv[2], argv[3]);
  if (set == "1024") return play<Ctidh1024>(argv[2], argv[3]);
  if (set == "2048") return play<Ctidh2048>(argv[2], argv[3]);
  std::cerr << "usage: ctidh_party 511|512|1024|2048 PEER_SECRET PEER_PUBLIC\n";
  return 2;
}
