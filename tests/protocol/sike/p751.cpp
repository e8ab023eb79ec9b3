// Both variants of SIKEp751, which share their kernels.
#include "instances.hpp"

ISOSIMD_SIKE_INSTANCE(SikeP751, HighThroughput);
ISOSIMD_SIKE_INSTANCE(SikeP751, LowLatency);
