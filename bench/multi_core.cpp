// SIKE on several cores, in turn with one core. multi_core_chains.cpp compares the schedules.
#include <algorithm>
#include <cstdio>
#include <protocol/sike/instances.hpp>
#include <string>
#include <support/sike_batch.hpp>
#include <vector>

using namespace isosimd;

namespace {

template <class Params, class Variant>
using Side = support::SikeBatch<insecure::Sike<Params, Variant>>;

template <class Params>
void race_set() {
  Side<Params, LowLatency> one;
  Side<Params, LowLatency> another;
  Side<Params, MultiCore<2>> two;
  Side<Params, MultiCore<3>> three;
  Side<Params, MultiCore<4>> four;
  const auto race = [&](const std::string& operation, auto run) {
    std::vector<support::Contender> contenders{{"LowLatency", 1, [&] { run(one); }},
                                               {"MultiCore<2>", 1, [&] { run(two); }},
                                               {"MultiCore<3>", 1, [&] { run(three); }},
                                               {"MultiCore<4>", 1, [&] { run(four); }}};
    contenders.resize(std::min<std::size_t>(contenders.size(), detail::available_cores()));
    // These share nothing, so no schedule on two of this machine's cores can gain more.
    const auto at_once = [&] {
      detail::parallel_for(2, 2, [&](std::size_t i) { run(i == 0 ? one : another); });
    };
    contenders.push_back({"Two calls at once", 2, at_once});
    support::race("SIKEp" + std::to_string(Params::Prime::bits) + " " + operation, contenders);
  };
  race("key generation", [](auto& side) { side.generate(); });
  race("encapsulation", [](auto& side) { side.encapsulate(); });
  race("decapsulation", [](auto& side) { side.decapsulate(); });
}

}  // namespace

int main() {
  if (detail::available_cores() < 2) {
    std::fputs("This race needs two cores.\n", stderr);
    return 1;
  }
  support::use_wall_clock();
  race_set<SikeP434>();
  race_set<SikeP751>();
  return 0;
}
