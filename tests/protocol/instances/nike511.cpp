#include "nike.hpp"

P511_INSTANCES();
CTIDH_INSTANCE(Ctidh512Tuned);
