#include "nike.hpp"

CTIDH_INSTANCE(Ctidh4096);
