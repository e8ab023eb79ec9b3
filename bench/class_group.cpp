// Public exponents like CSI-FiSh's, beside the constant-time action whose key space holds them.
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/csidh.hpp>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "support/add.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

namespace {

struct Bound20 : Csidh512 {
  static constexpr int classic_bound = 20;
};

using Nike = Csidh<Bound20, Classic>;
using Group = ClassGroup<P511>;

void add_vectors(const std::string& name, std::size_t count) {
  // A mean L1 norm of 212, with the long tails that a lattice reduction in that norm leaves.
  support::SeededRandom random;
  std::gamma_distribution<double> size(1.5, 212.0 / 74 / 1.5);
  std::vector<Group::Exponents> vectors(count);
  for (auto& vector : vectors) {
    for (std::int32_t& exponent : vector) {
      exponent = static_cast<std::int32_t>(std::min(std::round(size(random)), 17.0));
      exponent = random() % 2 == 0 ? exponent : -exponent;
    }
  }
  support::add(name, count,
               [=] { return Group::act_batch_vartime(vectors, Group::PublicKey::base()); });
}

[[maybe_unused]] const bool registered = [] {
  const std::string row = "class_group/CSIDH-512/";
  const std::vector secrets(Nike::lanes,
                            Nike::SecretKey::generate(support::SeededRandom()).value());
  support::add(row + "Classic", Nike::lanes, [=] { return Nike::public_key_batch(secrets); });
  add_vectors(row + "64 vectors", 64);
  add_vectors(row + "One group", Group::lanes);
  add_vectors(row + "One vector", 1);
  return true;
}();

}  // namespace
