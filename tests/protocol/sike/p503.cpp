// Both variants of SIKEp503, which share their kernels.
#include "instances.hpp"

ISOSIMD_SIKE_INSTANCE(SikeP503, HighThroughput);
ISOSIMD_SIKE_INSTANCE(SikeP503, LowLatency);
