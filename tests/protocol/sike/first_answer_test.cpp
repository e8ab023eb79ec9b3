// One known answer of SIKEp503, which is short enough for an emulator.
#include "instances.hpp"
#include "known_answers.hpp"

using namespace isosimd;

TEST_CASE("HighThroughput gives the first known answer of SIKEp503", "[sike][throughput]") {
  CHECK(test::regenerated_digest<insecure::Sike<SikeP503, HighThroughput>>(1) ==
        test::first_record_of_p503);
}

TEST_CASE("LowLatency gives the first known answer of SIKEp503", "[sike][latency]") {
  CHECK(test::regenerated_digest<insecure::Sike<SikeP503, LowLatency>>(1) ==
        test::first_record_of_p503);
}
