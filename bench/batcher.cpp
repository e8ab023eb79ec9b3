// What a `Batcher` costs beside direct calls, with one caller and with sixteen a core.
#include <string>
#include <thread>
#include <vector>

#include "support/add.hpp"
#include "support/nike_inputs.hpp"

using namespace isosimd;
using support::add_with;

namespace {

using Nike = Ctidh<Ctidh512>;

struct Server : support::NikeInputs<Nike> {
  using NikeInputs::NikeInputs;
  Batcher<Nike> batcher;

  auto call() { return batcher.derive(secrets[0], peer).value(); }
};

/// A burst starts with a single call on each core, and ends with a group that is not full. So few
/// calls a caller show those two costs, and many show sustained load.
void add_crowd(std::size_t calls_each) {
  const std::size_t callers = 16 * std::size_t{detail::available_cores()};
  const std::string row =
      "batcher/16 callers a core, " + std::to_string(calls_each) + " calls each";
  const auto direct = [](Server& server) { return server.derive_batch(Threads{0}); };
  add_with<Server>(row + "/Direct", 4 * callers, direct, 4 * callers);
  const auto crowd = [=](Server& server) {
    std::vector<std::jthread> threads;
    while (threads.size() < callers) {
      threads.emplace_back([&] {
        for (std::size_t i = 0; i < calls_each; ++i) server.call();
      });
    }
    return callers;
  };
  add_with<Server>(row + "/Batcher", callers * calls_each, crowd, 1U);
}

[[maybe_unused]] const bool registered = [] {
  add_with<Server>("batcher/One caller/Direct", 1, &Server::derive, 1U);
  add_with<Server>("batcher/One caller/Batcher", 1, &Server::call, 1U);
  add_crowd(4);
  add_crowd(16);
  return true;
}();

}  // namespace
