// One known answer of SIKEp503, which is short enough for an emulator.
#include "instances.hpp"
#include "known_answers.hpp"

using namespace isosimd;

namespace {

const std::string first_record = "65277000dda83dded3977d74159ff9c6f4b17775dc3ff1e99ce600d0dd2c9b39";

}  // namespace

TEST_CASE("HighThroughput gives the first known answer of SIKEp503", "[sike][throughput]") {
  CHECK(test::regenerated_digest<insecure::Sike<SikeP503, HighThroughput>>(1) == first_record);
}

TEST_CASE("LowLatency gives the first known answer of SIKEp503", "[sike][latency]") {
  CHECK(test::regenerated_digest<insecure::Sike<SikeP503, LowLatency>>(1) == first_record);
}
