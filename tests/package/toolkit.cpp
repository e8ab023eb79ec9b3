// A user's program with every header, which needs Boost as well as xsimd.
#include <isosimd/field/self_test.hpp>
#include <isosimd/isosimd.hpp>

int main() { return isosimd::self_test() ? 0 : 1; }
