"""Key exchanges with the highctidh package, from C++ and through the C interface."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import peers
from .build import Build, native
from .system import IS_X86, ROOT, DevError, host_runs, require, run
from .tally import Tally

TESTS = ROOT / "tests/interop"
CTIDH_SETS = ("511", "512", "1024", "2048")


def script(name: str, *arguments: str | Path, **env: str) -> None:
    env["PYTHONPATH"] = str(peers.highctidh())
    run(sys.executable, TESTS / name, *arguments, env=env, quiet=True)


def live(tally: Tally, _: Sequence[str]) -> None:
    """Every CTIDH parameter set, with fresh keys from both sides."""
    peers.highctidh()
    exchange = partial(script, "live_exchange.py", native().program("tests/ctidh_party"))
    tally.check_all({f"CTIDH-{s} with highctidh": partial(exchange, s) for s in CTIDH_SETS})


def check_exports(library: Path) -> None:
    symbols = run("nm", "-Dj", "--defined-only", library, quiet=True).split()
    if not symbols or any(not symbol.startswith("isosimd_") for symbol in symbols):
        raise DevError(f"it exports {symbols}")


def check_choice(expected: str, *command: str | Path) -> None:
    if (chosen := run(*command, quiet=True).splitlines()[-1]) != expected:
        raise DevError(f"it chose {chosen}")


def c_interface(tally: Tally, _: Sequence[str]) -> None:
    """Each backend that this CPU runs, and the choice between them. One set stands for all."""
    peers.highctidh()
    build = Build("capi", "-Dcapi=512", "-Dtests=disabled", "-Dbenchmarks=disabled")
    build.compile("c-interface")
    folder = build.path / "capi"
    program = folder / "exchange"
    flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT / 'capi'}"]
    linking = [f"-L{folder}", "-lisosimd", f"-Wl,-rpath,{folder}"]
    run("cc", *flags, TESTS / "exchange.c", *linking, "-o", program, quiet=True)

    faster = ["avx2", "avx512f", "avx512ifma"] if IS_X86 else []
    usable = ["portable", *filter(host_runs, faster)]
    tally.skipped += [f"capi: this CPU cannot run {name}" for name in faster if name not in usable]
    for library in sorted(folder.glob("*.so")):
        with tally.check(f"{library.name} exports only C symbols"):
            check_exports(library)
    through_ctypes = partial(script, "c_interface.py", folder / "libisosimd.so")
    tally.check_all(
        {f"ctypes, {t}": partial(through_ctypes, t, ISOSIMD_MAX_TARGET=t) for t in usable}
    )
    with tally.check(f"C, on this CPU: {usable[-1]}"):
        check_choice(usable[-1], program)
    if IS_X86:
        with tally.check("C, on a CPU without AVX2: portable"):
            check_choice(
                "portable", require("qemu-x86_64", "qemu-user"), "-cpu", "Nehalem", program
            )
