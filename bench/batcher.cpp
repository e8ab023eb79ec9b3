// What the batcher costs beside direct calls, with one caller and with sixteen a core.
#include <thread>
#include <vector>

#include "support/nike_inputs.hpp"
#include "support/race.hpp"

using namespace isosimd;
using support::keep;

int main() {
  support::use_wall_clock();
  using Nike = Ctidh<Ctidh512>;
  constexpr std::size_t each = 4;
  const std::size_t callers = 16 * std::size_t{detail::available_cores()};
  const support::NikeInputs<Nike> inputs(callers * each);
  Batcher<Nike> batcher;
  const auto call = [&] { keep(batcher.derive(inputs.secrets[0], inputs.peer)); };
  support::race("One caller",
                {{"derive", 1, [&] { keep(inputs.derive()); }}, {"Batcher", 1, call}});

  const auto crowd = [&] {
    std::vector<std::jthread> threads;
    while (threads.size() < callers) {
      threads.emplace_back([&] {
        for (std::size_t i = 0; i < each; ++i) call();
      });
    }
  };
  const auto items = static_cast<double>(callers * each);
  support::race("Sixteen callers a core",
                {{"derive_batch", items, [&] { keep(inputs.derive_batch(Threads{0})); }},
                 {"Batcher", items, crowd}});
  return 0;
}
