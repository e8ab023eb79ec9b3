"""`./dev test flags` and `misuse`: odd compiler flags work, and wrong programs do not compile."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

from .system import BUILD, IS_X86, ROOT, DevError, run
from .tally import Tally
from .tour import AVX2, Tour, compiler_command, require_one_digest

FLOAT_MODES = ("nearest", "upward", "downward", "toward-zero", "flush-to-zero", "trapping")
PROCESSORS = ("x86-64", "nehalem", "ivybridge", "haswell", "skylake", "cascadelake", "tigerlake")
UNOPTIMISED = {layout: Tour("g++", layout, "-O0") for layout in ("float", "integer")}
FOR_AVX512 = Tour("g++", "float", "-O0 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl")
FAST_MATH = [
    Tour("g++", "float", "-Ofast"),
    Tour("clang", "float", "-O2 -ffast-math -ffp-contract=fast"),
]


def library_symbols(path: Path) -> set[str]:
    listing = run("nm", "--defined-only", "--extern-only", path, quiet=True)
    return {line.split()[-1] for line in listing.splitlines() if "isosimd" in line}


def check_symbols() -> None:
    """The same program, built for other instruction sets or switches, has other symbols."""
    tours = [*UNOPTIMISED.values(), FOR_AVX512]
    symbols = {str(tour): library_symbols(tour.path("flags")) for tour in tours}
    if not all(symbols.values()):
        raise DevError("a build has no symbol of the library")
    for first, second in combinations(symbols, 2):
        if shared := symbols[first] & symbols[second]:
            raise DevError(f"{first} and {second} share {len(shared)} symbols: {min(shared)}")

    probe = BUILD / "flags/namespace.cpp"
    probe.write_text("ISOSIMD_TARGET\n")
    expand = [*compiler_command("g++"), "-E", "-P", "-imacros", "isosimd/core/config.hpp", probe]
    names = [run(*expand, f"-march={cpu}", quiet=True).split()[-1] for cpu in PROCESSORS]
    if len(set(names)) != len(names):
        raise DevError(f"{', '.join(PROCESSORS)} have the namespaces {', '.join(names)}")


def check_integer_only() -> None:
    def computes_in_floating_point(layout: str) -> bool:
        listing = run("objdump", "-d", UNOPTIMISED[layout].path("flags"), quiet=True)
        return bool(re.search(r"\tv?(?:add|sub|mul|div|fn?m(?:add|sub)\d+|cvt\w+)[sp]d\s", listing))

    if computes_in_floating_point("integer") or not computes_in_floating_point("float"):
        raise DevError("the switch does not decide whether there is floating-point arithmetic")


def flags(tally: Tally, _: Sequence[str]) -> None:
    """Each build, in each floating-point mode, gives the same results and restores that mode."""
    digests: dict[str, str] = {}

    def check(tour: Tour) -> None:
        tour.compile(tour.path("flags"))
        for mode in FLOAT_MODES:
            digests[f"{tour}, {mode}"] = run(tour.path("flags"), mode, quiet=True)

    builds = {str(t): partial(check, t) for t in [*FAST_MATH, *UNOPTIMISED.values()]}
    if IS_X86 and AVX2:  # An object alone, as this CPU may be unable to run it.
        builds[str(FOR_AVX512)] = partial(FOR_AVX512.compile, FOR_AVX512.path("flags"), "-c")
    tally.check_all(builds)
    with tally.check("all flags and floating-point modes give the same results"):
        require_one_digest(digests)
    if not (IS_X86 and AVX2):
        tally.skipped.append("flags: comparing targets needs a CPU with AVX2")
        return
    with tally.check("targets share no symbol"):
        check_symbols()
    with tally.check("ISOSIMD_INTEGER_ONLY leaves no floating-point arithmetic"):
        check_integer_only()


def misuse(tally: Tally, _: Sequence[str]) -> None:
    """Each marked line of misuse.cpp must give its own error, and the rest must compile."""
    source = ROOT / "tests/safety/misuse.cpp"
    check = partial(run, *compiler_command("g++"), "-fsyntax-only", source, quiet=True)
    with tally.check("proper use compiles"):
        check()
    output = ""
    try:
        check("-DMISUSE", "-w", "-fno-diagnostics-show-caret", env={"LC_ALL": "C"})
    except DevError as error:
        output = str(error)
    # An error inside the library follows the line that required it.
    errors = re.findall(r"misuse\.cpp:(\d+):\d+: +(?:required from here\n.*?)?error: (.*)", output)
    for number, line in enumerate(source.read_text().splitlines(), 1):
        code, marker, words = line.partition("// error: ")
        if marker:
            with tally.check(f"refused: {code.strip()}"):
                if not any(int(at) == number and words in message for at, message in errors):
                    raise DevError(f"line {number} gave no error with the words '{words}'")
