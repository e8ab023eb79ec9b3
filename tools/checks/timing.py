"""No branch, address or division depends on a secret: timing.py DRIVER.s COMPILER..."""

from __future__ import annotations

import re
from pathlib import Path

from tools.dev.system import IS_X86, must_fail, run
from tools.dev.tally import Tally, run_script

MEMCHECK = ["valgrind", "-q", "--error-exitcode=9", "--soname-synonyms=somalloc=nouserintercepts"]
PLANTED_LEAKS = {
    "branch": "Conditional jump",
    "address": "Use of uninitialised value",
    "heap": "during client check request",
    **({"division": "Conditional jump"} if IS_X86 else {}),
}


def with_division_probes(assembly: str) -> str:
    """Memcheck ignores a division, so each x86 one first branches on both of its operands."""

    def probed(division: re.Match[str]) -> str:
        size, divisor = division[1], division[2].strip()
        dividend = {"b": "%al", "w": "%ax", "l": "%eax", "q": "%rax"}[size]
        probes = (f"\tcmp{size} $1, {x}\n\tjp 9999f\n\tnop\n9999:\n" for x in (dividend, divisor))
        return "".join(probes) + division[0]

    return re.sub(r"^\s+i?div([bwlq])\s+([^#\n]+)", probed, assembly, flags=re.MULTILINE)


def checks(tally: Tally, arguments: list[str]) -> None:
    assembly, compiler = Path(arguments[0]).resolve(), arguments[1:]
    program, probed = assembly.with_suffix(""), assembly.with_suffix(".probed.s")
    probed.write_text(with_division_probes(assembly.read_text()))
    run(*compiler, "-pthread", probed, "-o", program, quiet=True)
    probed.unlink()

    with tally.check("no secret reaches a branch, an address or a division"):
        run(*MEMCHECK, program, quiet=True)
    if not IS_X86:
        tally.skip("divisions", "they are checked only on x86-64")
    with tally.check("the driver refuses to run without Memcheck"):
        must_fail("runs under Memcheck", program)
    for leak, report in PLANTED_LEAKS.items():
        with tally.check(f"a planted {leak} leak is found"):
            must_fail(report, *MEMCHECK, program, leak)


run_script(checks)
