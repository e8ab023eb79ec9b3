// What every test parses. The option `precompile` compiles it once.
#include <catch2/catch.hpp>
