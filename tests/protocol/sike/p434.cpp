// Both variants of SIKEp434, which share their kernels.
#include "instances.hpp"

ISOSIMD_SIKE_INSTANCE(SikeP434, HighThroughput);
ISOSIMD_SIKE_INSTANCE(SikeP434, LowLatency);
