// The libraries that many tests parse. The option `precompile` compiles them once.
#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch.hpp>
