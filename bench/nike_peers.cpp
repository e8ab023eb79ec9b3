// CSIDH and CTIDH beside highctidh's assembly, on one thread.
#include <string>
#include <vector>

#include "support/highctidh.hpp"
#include "support/nike_inputs.hpp"
#include "support/race.hpp"

using namespace isosimd;
using support::Contender;
using support::keep;

namespace {

template <class F>
Contender multiplication() {
  constexpr int count = 100;
  return {F::name(), count * F::lanes, [x = F::from_integer(3), y = F::from_integer(5)]() mutable {
            for (int i = 0; i < count; ++i) x *= y;
            keep(x);
          }};
}

/// `published` are a paper's speeds, batched and single, relative to the peer.
template <class Nike>
void add_actions(std::vector<Contender>& contenders, const std::string& name,
                 std::array<double, 2> published = {}) {
  const support::NikeInputs<Nike> inputs(Nike::lanes);
  contenders.push_back(
      {name + " batched", Nike::lanes, [inputs] { keep(inputs.derive_batch()); }, published[0]});
  contenders.push_back({name + " single", 1, [inputs] { keep(inputs.derive()); }, published[1]});
}

template <class Set, class... Tuned>
void race_ctidh(int number) {
  using Nike = Ctidh<Set>;
  const std::string name = "CTIDH-" + std::to_string(number);
  const support::Highctidh peer(number);
  std::vector<Contender> actions{peer.action()};
  add_actions<Nike>(actions, name);
  (add_actions<Ctidh<Tuned>>(actions, name + " tuned"), ...);
  support::race(name + " action", actions);
  if (number == 511) return;  // It has CTIDH-512's field and curves.

  const support::NikeInputs<Nike> inputs(Nike::lanes);
  support::race(name + " validation",
                {peer.validation(),
                 {name + " batched", Nike::lanes, [&] { keep(inputs.validate_batch()); }},
                 {name + " single", 1, [&] { keep(inputs.validate()); }}});
  support::race(name + " multiplication",
                {peer.multiplication(), multiplication<Fp<typename Set::Prime>>()});
}

}  // namespace

int main() {
  // The paper's speeds with IFMA, over a baseline that takes 1.7 times as long as this peer.
  std::vector<Contender> actions{support::Highctidh(512).action()};
  add_actions<Csidh<Csidh512>>(actions, "CSIDH-512 OAYT", {3.64 / 1.7, 1.54 / 1.7});
  add_actions<Csidh<Csidh512, DummyFree>>(actions, "CSIDH-512 dummy-free");
  support::race("CSIDH-512 action", actions);

  race_ctidh<Ctidh511>(511);
  race_ctidh<Ctidh512, Ctidh512Tuned>(512);
  race_ctidh<Ctidh1024, Ctidh1024Tuned>(1024);
  race_ctidh<Ctidh2048, Ctidh2048Tuned>(2048);

  // No package carries secsidh. Its action takes about five times as long as this one.
  actions = {support::Highctidh(2048).action()};
  actions[0].name += " x 5, for secsidh";
  actions[0].items /= 5;
  add_actions<Ctidh<Ctidh4096>>(actions, "CTIDH-4096");
  support::race("CTIDH-4096 action", actions);
  return 0;
}
