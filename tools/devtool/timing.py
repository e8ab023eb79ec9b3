"""`./dev test timing`: no branch, address or division depends on a secret."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from .system import IS_X86, ROOT, DevError, require, run
from .tally import Tally
from .tour import AVX2, LAYOUTS, Tour, compiler_command, require_one_digest

MATRIX = [
    Tour(compiler, layout, level)
    for compiler in ("g++", "clang")
    for level in ("-O1", "-O2", "-O3", "-Os")
    for layout in LAYOUTS
]
REAL_SETS = [Tour("g++", layout, "-O2 -DTOUR_REAL_SETS") for layout in ("scalar", "integer")]
# Each compiler, each level and each layout of the AVX2 target at least once.
COVERING = [
    Tour("g++", "float", "-O2"),
    Tour("clang", "integer", "-O3"),
    Tour("g++", "ifma", "-O1"),
    Tour("clang", "scalar", "-Os"),
]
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


def build(tour: Tour) -> Path:
    program = tour.path("timing")
    assembly = program.with_suffix(".s")
    tour.compile(assembly, "-S", "-DISOSIMD_VALGRIND")
    assembly.write_text(with_division_probes(assembly.read_text()))
    run(compiler_command(tour.compiler)[0], "-pthread", assembly, "-o", program, quiet=True)
    assembly.unlink()
    return program


def memcheck(program: Path, *arguments: str) -> str:
    options = ["--quiet", "--error-exitcode=9", "--soname-synonyms=somalloc=nouserintercepts"]
    return run("valgrind", *options, program, *arguments, quiet=True)


def must_fail(attempt: partial[str], reason: str) -> None:
    try:
        attempt()
    except DevError as error:
        if reason in str(error):
            return
        raise
    raise DevError("it passed")


def declassified_in_code() -> Iterator[tuple[str, str]]:
    """The file and the argument of each call."""
    headers = ROOT / "include/isosimd"
    for path in sorted(headers.rglob("*.hpp")):
        code = re.sub(r"//.*", "", path.read_text())
        for call in re.finditer(r"\bdeclassify\s*(?:<[^(]*>)?\(", code):
            end, depth = call.end(), 1
            while depth:
                depth += {"(": 1, ")": -1}.get(code[end], 0)
                end += 1
            if not code[end:].startswith(("noexcept", " noexcept", " {")):  # a definition
                yield str(path.relative_to(headers)), " ".join(code[call.end() : end - 1].split())


def check_declassified() -> None:
    text = (ROOT / "docs/security.md").read_text()
    rows = re.findall(r"^\| `(\S+\.hpp)` \| `(.+?)` \| \w.* \|$", text, re.MULTILINE)
    listed, called = Counter(rows), Counter(declassified_in_code())
    faults = [f"docs/security.md must explain `{x}` in {file}" for file, x in called - listed]
    faults += [f"docs/security.md lists `{x}`, which {file} lacks" for file, x in listed - called]
    if faults:
        raise DevError("\n" + "\n".join(faults))


def timing(tally: Tally, words: Sequence[str]) -> None:
    """The covering subset. `full` is the whole matrix, and words such as `clang` narrow that."""
    with tally.check("every declassify is explained"):
        check_declassified()
    require("valgrind", "valgrind")
    if not AVX2:
        tally.skipped.append("timing: the AVX2 kernels need a CPU that has it")
    if not IS_X86:
        tally.skipped.append("timing: divisions are checked only on x86-64")
    wanted = set(words) - {"full"}
    tours = [t for t in MATRIX + REAL_SETS if wanted <= set(re.split("[ ,]+", str(t)))]
    if not tours:
        raise DevError(f"no build is {' '.join(words)}; an example is: clang -O2 float")

    digests: dict[Tour, str] = {}

    def check(tour: Tour) -> None:
        digests[tour] = memcheck(build(tour))

    tally.check_all({f"taint: {t}": partial(check, t) for t in (tours if words else COVERING)})
    for sets, group in {"toy": MATRIX, "real": REAL_SETS}.items():
        if results := {str(tour): digests[tour] for tour in group if tour in digests}:
            with tally.check(f"the builds agree on the {sets} sets"):
                require_one_digest(results)

    # The checker itself, with one build of each compiler.
    for compiler, tour in {tour.compiler: tour for tour in digests}.items():
        program = tour.path("timing")
        with tally.check(f"{compiler}: the test refuses to run without Memcheck"):
            must_fail(partial(run, program, quiet=True), "runs under Memcheck")
        for leak, report in PLANTED_LEAKS.items():
            with tally.check(f"{compiler}: a planted {leak} leak is found"):
                must_fail(partial(memcheck, program, leak), report)
