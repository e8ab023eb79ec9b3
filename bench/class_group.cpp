// Public exponents like CSI-FiSh's, beside the constant-time action whose key space holds them.
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/csidh.hpp>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "support/race.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using support::keep;

namespace {

struct Bound20 : Csidh512 {
  static constexpr int classic_bound = 20;
};

}  // namespace

int main() {
  using Nike = Csidh<Bound20, Classic>;
  using Group = ClassGroup<P511>;
  // A mean L1 norm of 212, with the long tails that a lattice reduction in that norm leaves.
  support::SeededRandom random;
  std::gamma_distribution<double> size(1.5, 212.0 / 74 / 1.5);
  std::vector<Group::Exponents> vectors(64);
  for (auto& vector : vectors) {
    for (std::int32_t& exponent : vector) {
      exponent = static_cast<std::int32_t>(std::min(std::round(size(random)), 17.0));
      exponent = random() % 2 == 0 ? exponent : -exponent;
    }
  }
  const std::vector secrets(Nike::lanes, Nike::SecretKey::generate(random).value());
  const auto base = Group::PublicKey::base();
  const auto first = [&](std::size_t count) {
    return [&, count] { keep(Group::act_batch_vartime(std::span(vectors).first(count), base)); };
  };
  support::race("Public exponents", {{"Classic with bound 20, batched", Nike::lanes,
                                      [&] { keep(Nike::public_key_batch(secrets)); }},
                                     {"ClassGroup, 64 vectors", 64, first(64)},
                                     {"ClassGroup, one group", Group::lanes, first(Group::lanes)},
                                     {"ClassGroup, single", 1, first(1)}});
  return 0;
}
