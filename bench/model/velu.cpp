// The operations from which `./dev bench model velu` makes the IFMA rows of the Vélu costs.
#include <isosimd/field/named_primes.hpp>

#include "../support/velu_operations.hpp"
#include "probe.hpp"

using namespace isosimd;

namespace {

/// Each name is the start of the family's row, the ways and the products in each.
template <class F>
void probe_costs() {
  using Operations = support::VeluOperations<F>;
  const std::string name = Operations::start_of_row() + ";" + std::to_string(F::ways) + ";" +
                           std::to_string(Operations::terms);
  model::probe(name, Operations::product);
  model::probe(name, Operations::sum);
  model::probe(name, Operations::step);
}

template <class... P>
void probe_defaults() {
  (probe_costs<Fp<P>>(), ...);
  (probe_costs<LowLatencyFp<P>>(), ...);
}

}  // namespace

int main() { probe_defaults<P511, P1020, P2047, P4095>(); }
