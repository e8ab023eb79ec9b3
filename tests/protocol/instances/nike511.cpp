#include "nike.hpp"

P511_INSTANCES();
