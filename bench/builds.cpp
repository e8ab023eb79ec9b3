// The time to compile a small program, with and without `extern template` on its protocol.
// bench/meson.build defines the compiler's command.
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "support/add.hpp"

namespace {

void add_build(const std::string& name, const std::string& source) {
  const std::string command =
      ISOSIMD_COMPILE_COMMAND " -x c++ -c - -o /dev/null <<'END'\n" + source + "END\n";
  support::add(name, 1, [command] {
    if (std::system(command.c_str()) != 0) throw std::runtime_error("the compiler failed");
    return true;
  })->Iterations(1);
}

void add_program(const std::string& name, const std::string& header, const std::string& protocol,
                 const std::string& body) {
  const std::string start = "#include <isosimd/protocol/" + header +
                            ">\nusing namespace isosimd;\nusing P = " + protocol + ";\n";
  const std::string program = "int main() {" + body + "}\n";
  add_build("builds/" + name + "/Alone", start + program);
  add_build("builds/" + name + "/With extern template",
            start + "extern template struct isosimd::Compiled<P>;\n" + program);
}

[[maybe_unused]] const bool registered = [] {
  const std::string exchange = R"(
    const auto secret = P::SecretKey::generate().value();
    const auto peer = P::PublicKey::from_bytes(P::public_key(secret).value().to_bytes());
    return !P::derive(secret, peer.value());)";
  add_program("A CTIDH-512 exchange", "ctidh.hpp", "Ctidh<Ctidh512>", exchange);
  add_program("A CTIDH-4096 exchange", "ctidh.hpp", "Ctidh<Ctidh4096>", exchange);
  return true;
}();

}  // namespace
