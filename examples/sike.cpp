// One SIKE exchange, and then a batch. SIKE is BROKEN: this shows an interface, and protects
// nothing.
#include <isosimd/core/encoding.hpp>
#include <isosimd/protocol/sike.hpp>

#include <cstdio>
#include <vector>

using Kem = isosimd::insecure::Sike<isosimd::SikeP434, isosimd::HighThroughput>;

int main() {
  const Kem::KeyPair server = Kem::generate().value();

  // The client reads the public key off the wire, and answers with a ciphertext.
  const auto received = Kem::PublicKey::from_bytes(server.public_key.to_bytes());
  if (!received) {
    std::puts(describe(received.error()).data());
    return 1;
  }
  const Kem::Encapsulation client = Kem::encapsulate(*received).value();
  bool agree = Kem::decapsulate(server.secret_key, client.ciphertext) == client.shared_secret;
  std::printf("ciphertext %.32s...\n", isosimd::to_hex(client.ciphertext.to_bytes()).c_str());

  // As many clients as there are lanes cost the server no more than one.
  const std::vector<Kem::PublicKey> keys(Kem::lanes, *received);
  const auto clients = Kem::encapsulate_batch(keys).value();
  std::vector<Kem::Ciphertext> ciphertexts;
  ciphertexts.reserve(clients.size());
  for (const auto& sent : clients) ciphertexts.push_back(sent.ciphertext);
  const auto secrets = Kem::decapsulate_batch(server.secret_key, ciphertexts).value();
  for (std::size_t i = 0; i < secrets.size(); ++i) agree &= secrets[i] == clients[i].shared_secret;

  std::printf("%zu exchanges %s\n", 1 + secrets.size(), agree ? "agree" : "DISAGREE");
  return agree ? 0 : 1;
}
