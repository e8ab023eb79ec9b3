#include "toy_nike.hpp"

TOY_NIKE_INSTANCES();
