#include "instances.hpp"

ISOSIMD_SIKE_INSTANCES(, SikeP751);
