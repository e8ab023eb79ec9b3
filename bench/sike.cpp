// Tables 5 and 6 of "Highly Vectorized SIKE for AVX-512": whole operations.
#include <benchmark/benchmark.h>

#include <protocol/sike/instances.hpp>
#include <string>
#include <support/sike_batch.hpp>

using namespace isosimd;

namespace {

template <class Kem>
void add_variant(const std::string& name) {
  using Batch = support::SikeBatch<Kem>;
  const auto add = [&](const std::string& operation, void (Batch::*run)()) {
    benchmark::RegisterBenchmark(name + operation, [=](benchmark::State& timer) {
      Batch batch;
      while (timer.KeepRunning()) (batch.*run)();
      timer.SetItemsProcessed(timer.iterations() * std::int64_t{Kem::lanes});
    })->Unit(benchmark::kMillisecond);
  };
  add("/key generation", &Batch::generate);
  add("/encapsulation", &Batch::encapsulate);
  add("/decapsulation", &Batch::decapsulate);
}

template <class Params>
bool add_set() {
  const std::string name = "SIKEp" + std::to_string(Params::Prime::bits);
  add_variant<insecure::Sike<Params, LowLatency>>(name + "/LowLatency");
  add_variant<insecure::Sike<Params, HighThroughput>>(name + "/HighThroughput");
  return true;
}

[[maybe_unused]] const bool registered =
    add_set<SikeP434>() && add_set<SikeP503>() && add_set<SikeP610>() && add_set<SikeP751>();

}  // namespace
