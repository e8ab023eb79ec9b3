// A server's work from each language: to parse a CTIDH-1024 key and derive, by highctidh's
// interface. Python and Go run the programs of bench/bindings/, from the project's root.
#include <algorithm>
#include <string>
#include <utility>

#include "support/add.hpp"
#include "support/nike_inputs.hpp"
#include "support/peers.hpp"

using namespace isosimd;
using support::add_with;

namespace {

using Inputs = support::NikeInputs<Ctidh<Ctidh1024>>;

/// The shell command `before`, the path in the environment variable `variable`, and `after`.
struct Command {
  std::string before;
  std::string variable;
  std::string after;
};

struct Server : support::Process {
  explicit Server(const Command& command)
      : Process(command.before + "'" + support::peer_path(command.variable) + "'" + command.after) {
    ask("1 1");  // The first request waits for the program's start.
  }
};

void add_server(const std::string& name, std::size_t callers, std::size_t requests,
                const Command& command) {
  const std::string line = std::to_string(callers) + " " + std::to_string(requests);
  const auto serve = [line](Server& server) { return server.ask(line); };
  add_with<Server>(name, requests, serve, command);
}

template <class Work>
void add_row(const std::string& row, std::size_t callers, std::size_t requests, Work in_cpp) {
  const auto add_python = [&](const std::string& column, std::size_t count,
                              const std::string& variable, const std::string& module) {
    add_server(row + column, callers, count,
               {"PYTHONPATH=", variable, " python3 bench/bindings/serve.py " + module});
  };
  // highctidh has no lanes to fill, so two requests a core show its rate.
  const std::size_t few = std::min(requests, 2 * std::size_t{detail::available_cores()});
  add_python("highctidh", few, "ISOSIMD_HIGHCTIDH", "highctidh");
  add_python("Its default build", few, "ISOSIMD_HIGHCTIDH_PORTABLE", "highctidh");
  add_with<Inputs>(row + "C++", requests, in_cpp, requests);
  add_python("Python", requests, "ISOSIMD_PYTHON_SITE", "isosimd.highctidh");
  add_server(row + "Go", callers, requests, {"", "ISOSIMD_GO_SERVER", ""});
}

[[maybe_unused]] const bool registered = [] {
  add_row("bindings/One caller/", 1, 1, [](Inputs& inputs) {
    inputs.peer = inputs.validate();
    return inputs.derive();
  });
  add_row("bindings/48 callers/", 48, 96, [](Inputs& inputs) {
    return std::pair(inputs.validate_batch(Threads{0}), inputs.derive_batch(Threads{0}));
  });
  return true;
}();

}  // namespace
