"""The linter of the layers refuses each planted fault, and accepts its cure."""

from __future__ import annotations

from tools.dev import layers
from tools.dev.system import DevError
from tools.dev.tally import Tally, run_script

SIMD = "simd/detail/x.hpp"
BOOST = "#include <boost/multiprecision/cpp_int.hpp>"
# The headers, and words of their only fault.
CASES = [
    ({SIMD: "return xsimd::fma(x, y, z);"}, "fused_multiply_add"),
    ({SIMD: "return fnma(x.reg, y.reg, z.reg);"}, "fused_multiply_add"),
    ({SIMD: "using xsimd::shuffle;"}, "rearranged"),
    ({"field/detail/x.hpp": "return shuffle(x.reg, y.reg, pattern);"}, "rearranged"),
    ({SIMD: "return Bools::from_mask(bits);"}, "lanes_of_bits"),
    ({SIMD: "#include <xsimd/xsimd.hpp>"}, layers.XSIMD_HEADER),
    ({SIMD: "#include <isosimd/field/fp.hpp>"}, "higher layer"),
    ({"field/fp.hpp": BOOST}, "Boost"),
    ({"protocol/x.hpp": "#include <isosimd/curve/x.hpp>", "curve/x.hpp": BOOST}, "Boost"),
    ({"isosimd.hpp": "#include <isosimd/curve/x.hpp>", "curve/x.hpp": BOOST}, None),
    ({"isosimd.hpp": "/// Everything.", "field/x.hpp": ""}, "leaves out"),
    ({"isosimd.hpp": "/// Everything except field/x.hpp.", "field/x.hpp": ""}, None),
    ({SIMD: "shuffle_registers<P>(xsimd::sadd(x, y), std::fma(x, y, z));  // xsimd::fma"}, None),
]


def checks(tally: Tally, _: list[str]) -> None:
    for headers, words in CASES:
        name, text = next(iter(headers.items()))
        with tally.check(f"{'refuses' if words else 'accepts'} {name}: {text.lstrip('#')}"):
            faults = list(layers.faults(headers))
            if [str(words) in fault for fault in faults] != ([True] if words else []):
                raise DevError(f"the faults are {faults}")


run_script(checks)
