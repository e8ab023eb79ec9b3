#include "nike.hpp"

CTIDH_INSTANCE(Ctidh1024);
CTIDH_INSTANCE(Ctidh2048);
