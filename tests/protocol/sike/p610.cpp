// Both variants of SIKEp610, which share their kernels.
#include "instances.hpp"

ISOSIMD_SIKE_INSTANCE(SikeP610, HighThroughput);
ISOSIMD_SIKE_INSTANCE(SikeP610, LowLatency);
